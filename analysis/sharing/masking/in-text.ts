// What looks like a secret in scripts, templates, comments and other free text.
import type { Range } from '../../../parser/index.js';
import { SECRET_SHAPES } from '../../knowledge/index.js';
import { GAP, piecesOf, type Passage } from './passages.js';
import {
  certaintyOfName,
  countsAsSecret,
  looksGenerated,
  standsInForOne,
  surer,
  type Certainty,
  type Secret,
} from './secret.js';

const NAME = String.raw`[A-Za-z_][\w.-]{0,80}`;

/** Each ends where a value starts, and has the name of that value as its first group. */
const LEADS: readonly RegExp[] = [
  String.raw`(?<![\w.])(${NAME})(?:\\?["']\]?)?(?:[ \t]*(?:=>|:=|=(?!=))[ \t]*|[ \t]*:[ \t]+|:(?=\\?["'])|:-)`,
  String.raw`(?:(?<![\w-])--?|\b(?:ENV|setx?|setenv) +)(${NAME}) +(?![-<|>&=])`,
  String.raw`\b(?:[nN]ame|[kK]ey)["']? *[:=] *["']?(${NAME})["']?[,\s${GAP}]+["']?[vV]alue["']? *[:=] *`,
  String.raw`\bvariable +"(${NAME})" *\{[^{}]{0,400}?\bdefault *= *`,
  String.raw`\bdefine\( *["'](${NAME})["'] *, *`,
  String.raw`<(${NAME})>(?:\s*<Value>)?(?=[^<\s][^<\n]*</)`,
].map((source) => new RegExp(source, 'g'));

const QUOTED = /"""([^]{0,5000}?)"""|\\"(.*?)\\"|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\n]|'')*)'|[“‘]([^”’\n]*)[”’]/dy;
const YAML_BLOCK = /[|>][+-]?\r?\n(([ \t]+).*(?:\r?\n\2.*)*)/dy;
const IN_HEADER = /(?:(?:Bearer|Basic|[Tt]oken) +)?([^\s"']+)["']/dy;
const TO_TAG = /([^<\n]+)/dy;
const TO_END_OF_LINE = /(\S.*?)(?=[ \t]+#|[ \t]*\r?$)/dmy;
const TO_SPACE = /(\S+?)(?=[;,]?(?:\s|$))/dy;
const TO_SEPARATOR = /([^\s"'`;&]+?)(?=[,)}]*(?:[\s"'`;&]|$))/dy;

/** What a shell or `format` fills in. */
const VARIABLE = /^(\$(\{?([A-Z_][A-Z_\d]*|[a-z_]+|\d)\}?$|env:|\()|%\w+%$|%[sv]$|`)/;
const CALL = /^[a-z_][\w.]*[([]/;
/** An expression of HCL that was commented out, or a collection or a tag of YAML. */
const EXPRESSION = /^([[{(]|<<|!\w+ |(var|local|module|data|each|self|dependency|[a-z]+_\w+)\.[a-z_])/;

/** How sure a name is on grounds other than its words. */
export type CertaintyOf = (name: string) => Certainty | undefined;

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

function isCode(value: string, lead: string): boolean {
  const isSpaced = /\s$/.test(lead);
  return CALL.test(value) || (isSpaced && EXPRESSION.test(value)) || /^(\d{1,3}|Bearer|Basic)$/.test(value);
}

function assigned(passage: Passage, lead: RegExpExecArray, certaintyOf: CertaintyOf): Secret | undefined {
  const { text } = passage;
  const [whole, name = ''] = lead;
  const certainty = surer(certaintyOfName(name), certaintyOf(name));
  if (!certainty) return undefined;
  const at = lead.index + whole.length;
  const quoted = matchAt(QUOTED, text, at);
  const range = quoted ?? bareValueAfter(passage, lead);
  if (!range) return undefined;
  const value = text.slice(range.start, range.end);
  const isFilledIn = VARIABLE.test(value) && text[at] !== "'";
  if (isFilledIn || (!quoted && isCode(value, whole)) || !countsAsSecret(value, certainty)) return undefined;
  // A key may itself be a secret, as in a map from tokens to users.
  return { name: looksGenerated(name) ? 'secret' : name, pieces: piecesOf(passage, range), spreads: true };
}

function shaped(passage: Passage, name: string, match: RegExpExecArray): Secret | undefined {
  const range = rangeOf(match);
  const value = passage.text.slice(range?.start, range?.end);
  if (!range || VARIABLE.test(value) || standsInForOne(value)) return undefined;
  return { name, pieces: piecesOf(passage, range), spreads: true };
}

/** A match inside the secret before it adds nothing. */
function secretsAt(passage: Passage, pattern: RegExp, read: (match: RegExpExecArray) => Secret | undefined): Secret[] {
  const secrets: Secret[] = [];
  // Most texts match nothing, and a search is far quicker than setting up all matches.
  for (const match of passage.text.search(pattern) < 0 ? [] : passage.text.matchAll(pattern)) {
    const isCovered = (passage.offsets[match.index + match[0].length] ?? 0) < (secrets.at(-1)?.pieces.at(-1)?.end ?? 0);
    const secret = isCovered ? undefined : read(match);
    if (secret) secrets.push(secret);
  }
  return secrets;
}

export function secretsInText(passage: Passage, certaintyOf: CertaintyOf): Secret[] {
  if (passage.text.length < 8) return [];
  return [
    ...LEADS.flatMap((lead) => secretsAt(passage, lead, (match) => assigned(passage, match, certaintyOf))),
    ...SECRET_SHAPES.flatMap(([name, shape]) => secretsAt(passage, shape, (match) => shaped(passage, name, match))),
  ];
}
