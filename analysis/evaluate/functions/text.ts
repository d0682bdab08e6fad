import { testOf } from '../doubts.js';
import { stringOf } from '../plain.js';
import { constant, LONGEST_STRING, OPAQUE, TOO_LARGE_TO_KEEP } from '../value.js';
import {
  charge,
  each,
  fixed,
  fixedWithContext,
  integer,
  listOf,
  strict,
  text,
  type CallContext,
  type FunctionTable,
  type Result,
} from './signature.js';

const PLAIN = /^[\t\n\x20-\x7e]*$/;

/** Segmenting takes the square of the text's length, so it is done a piece at a time. */
const PIECE = /.{1,256}/gsu;
const COST_OF_SEGMENTER = 20;
const COST_OF_CLUSTER = 2;

/** What Terraform counts as characters: grapheme clusters. */
export function charactersOf(string: string, context: CallContext): string[] {
  if (PLAIN.test(string)) return string.split('');
  charge(context, COST_OF_SEGMENTER + string.length * COST_OF_CLUSTER);
  const segmenter = new Intl.Segmenter('en');
  const characters: string[] = [];
  for (const [piece] of string.matchAll(PIECE)) {
    // The last cluster of one piece may go on in the next.
    const open = characters.pop() ?? '';
    if (open.length > piece.length) charge(context, open.length);
    for (const { segment } of segmenter.segment(open + piece)) characters.push(segment);
  }
  return characters;
}

/** The length is checked first, since a long separator between many parts can fill the memory. */
function joinText(parts: readonly string[], separator: string): Result {
  const length = parts.reduce((sum, part) => sum + separator.length + part.length, -separator.length);
  return length > LONGEST_STRING ? TOO_LARGE_TO_KEEP : parts.join(separator);
}

/** Go maps one character to one, so `ß` stays as it is. */
function mapCase(string: string, change: (character: string) => string): string {
  if (PLAIN.test(string)) return change(string);
  return [...string].map((before) => ([...change(before)].length === 1 ? change(before) : before)).join('');
}

const upper = (string: string): string => mapCase(string, (character) => character.toUpperCase());

function substring(context: CallContext, string: string, offset: number, length: number): string {
  const characters = charactersOf(string, context);
  const start = offset < 0 ? Math.max(0, characters.length + offset) : offset;
  return characters.slice(start, length < 0 ? undefined : start + length).join('');
}

function trim(string: string, unwanted: string): string {
  const characters = [...string];
  const dropped = new Set(unwanted);
  const isKept = (character: string): boolean => !dropped.has(character);
  const first = characters.findIndex(isKept);
  return first < 0 ? '' : characters.slice(first, characters.findLastIndex(isKept) + 1).join('');
}

export const isPattern = (search: string): boolean =>
  search.length > 1 && search.startsWith('/') && search.endsWith('/');

export function replaceText(string: string, search: string, replacement: string): Result {
  if (isPattern(search)) return OPAQUE;
  return joinText(search ? string.split(search) : ['', ...string, ''], replacement);
}

function indent(width: number, string: string): Result {
  if (width < 0) return undefined;
  return joinText(string.split('\n'), `\n${' '.repeat(Math.min(width, LONGEST_STRING))}`);
}

const startsWith = fixed([text, text], (string, prefix) => string.startsWith(prefix));

export const TEXT_FUNCTIONS: FunctionTable = {
  upper: fixed([text], upper),
  lower: fixed([text], (string) => mapCase(string, (character) => character.toLowerCase())),
  title: fixed([text], (string) => string.replace(/(?<=^|[^\w\u0080-\u{10ffff}]|\s)\p{L}/gu, upper)),
  chomp: fixed([text], (string) => string.replace(/(?<![\r\n])[\r\n]+$/, '')),
  indent: fixed([integer, text], indent),
  strrev: fixedWithContext([text], (context, string) => charactersOf(string, context).reverse().join('')),
  substr: fixedWithContext([text, integer, integer], substring),
  trim: fixed([text, text], trim),
  trimspace: fixed([text], (string) => string.trim()),
  trimprefix: fixed([text, text], (string, prefix) => string.slice(string.startsWith(prefix) ? prefix.length : 0)),
  trimsuffix: fixed([text, text], (string, suffix) =>
    suffix && string.endsWith(suffix) ? string.slice(0, -suffix.length) : string,
  ),
  // Terraform remembers how an unknown string starts.
  startswith(args, context) {
    if (args[0]?.kind === 'unknown' && stringOf(args[1]) === '') return constant(true);
    return startsWith(args, context) ?? testOf(args);
  },
  endswith: fixed([text, text], (string, suffix) => string.endsWith(suffix)),
  strcontains: fixed([text, text], (string, part) => string.includes(part)),
  replace: fixed([text, text, text], replaceText),
  split: fixed([text, text], (separator, string) => (separator ? string.split(separator) : [...string])),
  join: strict(([first, ...lists]) => {
    const separator = first && text(first);
    const parts = lists.length ? each(lists, listOf(text))?.flat() : undefined;
    return separator === undefined || !parts ? undefined : joinText(parts, separator);
  }),
};
