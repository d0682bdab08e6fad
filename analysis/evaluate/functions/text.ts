import { testOf } from '../doubts.js';
import { OPAQUE } from '../value.js';
import { fixed, integer, listOf, strict, text, each, type FunctionTable, type Result } from './signature.js';

const PLAIN = /^[\x20-\x7e]*$/;

/** What Terraform counts as characters: grapheme clusters. */
export function charactersOf(string: string): string[] {
  if (PLAIN.test(string)) return [...string];
  return [...new Intl.Segmenter('en').segment(string)].map(({ segment }) => segment);
}

/** Go maps one character to one, so `ß` stays as it is. */
function mapCase(string: string, change: (character: string) => string): string {
  if (PLAIN.test(string)) return change(string);
  return [...string].map((before) => ([...change(before)].length === 1 ? change(before) : before)).join('');
}

const upper = (string: string): string => mapCase(string, (character) => character.toUpperCase());

function substring(string: string, offset: number, length: number): string {
  const characters = charactersOf(string);
  const start = offset < 0 ? Math.max(0, characters.length + offset) : offset;
  return characters.slice(start, length < 0 ? undefined : start + length).join('');
}

function trim(string: string, unwanted: string): string {
  const characters = [...string];
  const isKept = (character: string): boolean => !unwanted.includes(character);
  const first = characters.findIndex(isKept);
  return first < 0 ? '' : characters.slice(first, characters.findLastIndex(isKept) + 1).join('');
}

export const isPattern = (search: string): boolean =>
  search.length > 1 && search.startsWith('/') && search.endsWith('/');

export function replaceText(string: string, search: string, replacement: string): Result {
  if (isPattern(search)) return OPAQUE;
  return (search ? string.split(search) : ['', ...string, '']).join(replacement);
}

const startsWith = fixed([text, text], (string, prefix) => string.startsWith(prefix));

export const TEXT_FUNCTIONS: FunctionTable = {
  upper: fixed([text], upper),
  lower: fixed([text], (string) => mapCase(string, (character) => character.toLowerCase())),
  title: fixed([text], (string) => string.replace(/(?<=^|[^\w\u0080-\u{10ffff}]|\s)\p{L}/gu, upper)),
  chomp: fixed([text], (string) => string.replace(/(?<![\r\n])[\r\n]+$/, '')),
  indent: fixed([integer, text], (width, string) => string.replaceAll('\n', `\n${' '.repeat(width)}`)),
  strrev: fixed([text], (string) => charactersOf(string).reverse().join('')),
  substr: fixed([text, integer, integer], substring),
  trim: fixed([text, text], trim),
  trimspace: fixed([text], (string) => string.trim()),
  trimprefix: fixed([text, text], (string, prefix) => string.slice(string.startsWith(prefix) ? prefix.length : 0)),
  trimsuffix: fixed([text, text], (string, suffix) =>
    suffix && string.endsWith(suffix) ? string.slice(0, -suffix.length) : string,
  ),
  // Terraform remembers how an unknown string starts.
  startswith: (args, context) => startsWith(args, context) ?? testOf(args),
  endswith: fixed([text, text], (string, suffix) => string.endsWith(suffix)),
  strcontains: fixed([text, text], (string, part) => string.includes(part)),
  replace: fixed([text, text, text], replaceText),
  split: fixed([text, text], (separator, string) => (separator ? string.split(separator) : [...string])),
  join: strict(([first, ...lists]) => {
    const separator = first && text(first);
    return separator === undefined || !lists.length ? undefined : each(lists, listOf(text))?.flat().join(separator);
  }),
};
