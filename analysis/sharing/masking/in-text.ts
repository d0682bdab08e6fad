// What looks like a secret in scripts, templates, comments and other free text.
import type { Range } from '../../../parser/index.js';
import { POINTER, SECRET_SHAPES } from '../../knowledge/index.js';
import { GAP, piecesOf, type Passage } from './passages.js';
import { certaintyOfName, countsAsSecret, looksGenerated, type Secret } from './secret.js';

const NAME = String.raw`[A-Za-z_][\w.-]{0,80}`;

/** Each ends where a value starts, and has the name of that value as its first group. */
const LEADS: readonly RegExp[] = [
  String.raw`(?<![\w.])(${NAME})(?:\\?["']\]?)?(?:[ \t]*(?:=>|:=|=(?!=))[ \t]*|[ \t]*:[ \t]+|:(?=\\?["'])|:-)`,
  String.raw`(?:(?<![\w-])--?|\b(?:ENV|setx?|setenv) +)(${NAME}) +(?![-<|>&=])`,
  String.raw`\b(?:[nN]ame|[kK]ey)["']? *[:=] *["']?(${NAME})["']?[,\s${GAP}]+["']?[vV]alue["']? *[:=] *`,
  String.raw`\bvariable +"(${NAME})" *\{[^{}]{0,400}?\bdefault *= *`,
  String.raw`<(${NAME})>(?:\s*<Value>)?(?=[^<\s][^<\n]*</)`,
].map((source) => new RegExp(source, 'g'));

const QUOTED = /\\"(.*?)\\"|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|[“‘]([^”’\n]*)[”’]/dy;
const YAML_BLOCK = /[|>][+-]?\r?\n(([ \t]+).*(?:\r?\n\2.*)*)/dy;
const IN_HEADER = /(?:(?:Bearer|Basic|[Tt]oken) +)?([^\s"']+)["']/dy;
const TO_TAG = /([^<\n]+)/dy;
const TO_END_OF_LINE = /(\S.*?)(?=[ \t]+#|[ \t]*\r?$)/dmy;
const TO_SPACE = /(\S+?)(?=[;,]?(?:\s|$))/dy;
const TO_SEPARATOR = /([^\s"'`;&]+?)(?=[,)}]*(?:[\s"'`;&]|$))/dy;

/** A variable of a shell, or an expression of HCL that was commented out. */
const REFERENCE = /^(\$(\{?([A-Z_][A-Z_\d]*|[a-z_]+|\d)\}?$|env:)|%\w+%$|%[sv]$|`|[[{(]|<<|!\w+ )/;
const CODE = /^[a-z_][\w-]*(\.[\w*-]+)*[([]|^(var|local|module|data|each|self|dependency|[a-z]+_\w+)\.[a-z_]/;

function rangeOf(match: RegExpExecArray | null): Range | undefined {
  const [start, end] = match?.indices?.slice(1).find(Boolean) ?? match?.indices?.[0] ?? [];
  return start === undefined || end === undefined ? undefined : { start, end };
}

function matchAt(pattern: RegExp, text: string, at: number): Range | undefined {
  pattern.lastIndex = at;
  return rangeOf(pattern.exec(text));
}

/** Without quotes, it takes the line around a value to tell where it ends, and whether it is a mere word. */
function bareValueAfter({ text, kind }: Passage, { 0: lead, index }: RegExpExecArray): Range | undefined {
  const at = index + lead.length;
  if (lead.endsWith('>') && lead.startsWith('<')) return matchAt(TO_TAG, text, at);
  const before = text.slice(Math.max(0, index - 40), index);
  const startsLine = /(^|\n)[\s\uE000-]*((export|ENV|set) +)?["']?$/.test(before);
  if (!/[:=][ \t]+$/.test(lead))
    return matchAt(startsLine && !/["']$/.test(before) ? TO_SPACE : TO_SEPARATOR, text, at);
  const [line, word] = [matchAt(TO_END_OF_LINE, text, at), matchAt(TO_SEPARATOR, text, at)];
  const inHeader = /["']$/.test(before) ? matchAt(IN_HEADER, text, at) : undefined;
  if (inHeader) return inHeader;
  const words = line ? text.slice(at, line.end).split(/\s+/).length : 0;
  const isSetting = startsLine && kind !== 'comment' && words <= 4;
  if (words === 1 && !startsLine) return word;
  if (words === 1 || isSetting) return matchAt(YAML_BLOCK, text, at) ?? line;
  return word && /[\d!@#$%^*]/.test(text.slice(at, word.end)) ? word : undefined;
}

function assigned(passage: Passage, lead: RegExpExecArray): Secret | undefined {
  const { text } = passage;
  const [whole, name = ''] = lead;
  const certainty = certaintyOfName(name);
  if (!certainty) return undefined;
  const quoted = matchAt(QUOTED, text, lead.index + whole.length);
  const range = quoted ?? bareValueAfter(passage, lead);
  if (!range) return undefined;
  const value = text.slice(range.start, range.end);
  if (REFERENCE.test(value) || (!quoted && CODE.test(value)) || !countsAsSecret(value, certainty)) return undefined;
  if (!quoted && /^(\d{1,3}|Bearer|Basic)$/.test(value)) return undefined;
  // A key may itself be a secret, as in a map from tokens to users.
  return { name: looksGenerated(name) ? 'secret' : name, pieces: piecesOf(passage, range), spreads: true };
}

function shaped(passage: Passage, name: string, match: RegExpExecArray): Secret | undefined {
  const range = rangeOf(match);
  const value = passage.text.slice(range?.start, range?.end);
  if (!range || REFERENCE.test(value) || POINTER.test(value)) return undefined;
  return { name, pieces: piecesOf(passage, range), spreads: true };
}

export function secretsInText(passage: Passage): Secret[] {
  const { text } = passage;
  if (text.length < 8) return [];
  const byName = LEADS.flatMap((lead) => [...text.matchAll(lead)].map((match) => assigned(passage, match)));
  const byShape = SECRET_SHAPES.flatMap(([name, shape]) =>
    [...text.matchAll(shape)].map((match) => shaped(passage, name, match)),
  );
  return [...byName, ...byShape].filter((secret) => secret !== undefined);
}
