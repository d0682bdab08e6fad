// Patterns to build others from. Each repetition has a bound, since a line may be as long as the whole text.
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]{0,300}`;
const KEY = String.raw`(?:\[(?:\d{1,9}|"(?:[^"\\]|\\.){0,1000}")\])?`;
const MODULES = String.raw`(?:module\.${NAME}${KEY}\.){0,32}`;

export const INSTANCE = String.raw`${MODULES}(?:data\.|ephemeral\.)?${NAME}\.${NAME}${KEY}`;

/** Captures the key. Before Terraform 0.15 it stood alone in the parentheses. */
export const DEPOSED = String.raw`(?: \((?:deposed object |deposed )?([\da-f]{8})\))?`;

const PROVIDER = String.raw`${MODULES}provider\["[\w./:-]{1,300}"\](?:\.${NAME})?`;
const WHOLE = new RegExp(`^(?:${PROVIDER}|${INSTANCE})$`, 'u');

export const isAddress = (text: string): boolean => WHOLE.test(text);
