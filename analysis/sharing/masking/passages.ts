// The free text of a file, with its escapes undone, so that a mask never cuts an escape, a reference or a delimiter.
import { visit } from 'jsonc-parser';
import { tokensIn, type Range, type Token } from '../../../parser/index.js';
import type { Piece } from './secret.js';

/** Stands for an interpolation or a directive, or for the mark that starts a comment's next line. */
export const GAP = '\uE000';

/** A string, a heredoc, a comment or a whole text. */
export interface Passage {
  /** A label names a block, or is a key in JSON. */
  readonly kind: 'string' | 'label' | 'comment';
  /** Where it opens in the file. */
  readonly start: number;
  text: string;
  /** Where each character of `text` starts in the file, and then where the last one ends. */
  readonly offsets: number[];
}

/** Each takes a text apart into runs that mean what they say, which are its group, and escapes. */
const QUOTED_UNIT = /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)|\$\$\{|%%\{|([^\\$%]+|[^])/g;
const BARE_UNIT = /\$\$\{|%%\{|([^$%]+|[^])/g;
const JSON_UNIT = /\\(?:u[\da-fA-F]{4}|.)|([^\\]+|[^])/g;
const PLAIN_UNIT = /([^]+)/g;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

function meaningOf(unit: string): string {
  const rest = unit.slice(1);
  if (!unit.startsWith('\\') || rest.length === 1) return ESCAPES[rest] ?? rest;
  return String.fromCodePoint(Math.min(parseInt(rest.slice(1), 16), 0x10ffff));
}

const openPassage = (kind: Passage['kind'], start: number): Passage => ({ kind, start, text: '', offsets: [start] });

function append(passage: Passage, meaning: string, { start, end }: Range): void {
  passage.text += meaning;
  passage.offsets.pop();
  for (let i = 0; i < meaning.length; i++) passage.offsets.push(start);
  passage.offsets.push(end);
}

function appendRun(passage: Passage, run: string, start: number): void {
  passage.text += run.replaceAll(GAP, '?');
  passage.offsets.pop();
  for (let i = 0; i <= run.length; i++) passage.offsets.push(start + i);
}

function appendText(passage: Passage, text: string, { start, end }: Range, units: RegExp): Passage {
  for (const { 0: unit, 1: run, index } of text.slice(start, end).matchAll(units)) {
    if (run) appendRun(passage, run, start + index);
    else append(passage, meaningOf(unit), { start: start + index, end: start + index + unit.length });
  }
  return passage;
}

export function plainPassage(text: string, range: Range = { start: 0, end: text.length }): Passage {
  return appendText(openPassage('string', range.start), text, range, PLAIN_UNIT);
}

/** Lines of comment that follow each other are one passage, since a key may run over several. */
function addComment(passages: Passage[], text: string, { start, end }: Token): void {
  const body = {
    start: start + (text[start] === '#' ? 1 : 2),
    end: text[start + 1] === '*' && text[start] === '/' ? end - 2 : end,
  };
  const last = passages.at(-1);
  const lastEnd = last?.offsets.at(-1) ?? 0;
  if (last?.kind !== 'comment' || !/^\r?\n[ \t]*$/.test(text.slice(lastEnd, start)))
    return void passages.push(appendText(openPassage('comment', start), text, body, PLAIN_UNIT));
  append(last, `\n${GAP}`, { start: lastEnd, end: body.start });
  appendText(last, text, body, PLAIN_UNIT);
}

/** Of HCL, or with `isTemplate` of a text that is the inside of a string. Broken syntax is read as far as it goes. */
export function passagesOfHcl(text: string, isTemplate = false): Passage[] {
  const open = isTemplate ? [{ passage: openPassage('string', 0), units: BARE_UNIT }] : [];
  const passages = open.map(({ passage }) => passage);
  let isInHeader = false;
  for (const token of tokensIn(text, isTemplate)) {
    const { kind, start, end } = token;
    const inner = open.at(-1);
    if (kind === 'comment') addComment(passages, text, token);
    else if (kind === 'quote-open' || kind === 'heredoc-open') {
      const passage = openPassage(isInHeader ? 'label' : 'string', start);
      passages.push(passage);
      open.push({ passage, units: kind === 'quote-open' ? QUOTED_UNIT : BARE_UNIT });
    } else if (inner && kind === 'text') appendText(inner.passage, text, token, inner.units);
    else if (inner && (kind === '${' || kind === '%{')) append(inner.passage, GAP, token);
    else if (kind === 'quote-close' || kind === 'heredoc-close' || (kind === 'invalid' && start === end)) open.pop();
    if (kind === 'name') isInHeader = !open.length && !/^(in|if)$/.test(text.slice(start, end));
    else if (kind !== 'quote-open' && kind !== 'text' && kind !== 'quote-close') isInHeader = false;
  }
  return passages;
}

/** The strings of JSON. Terraform reads each as a template. */
export function passagesOfJson(text: string): Passage[] {
  const passages: Passage[] = [];
  const add = (kind: Passage['kind'], start: number, length: number): void => {
    const whole = appendText(openPassage(kind, start), text, { start: start + 1, end: start + length - 1 }, JSON_UNIT);
    if (!/[$%]\{/.test(whole.text)) return void passages.push(whole);
    const inFile = (offset: number): number => whole.offsets[offset] ?? start;
    passagesOfHcl(whole.text, true).forEach((inner, i) => {
      const place = i ? { start: inFile(inner.start) } : { kind, start };
      passages.push({ ...inner, ...place, offsets: inner.offsets.map(inFile) });
    });
  };
  visit(text, {
    onObjectProperty: (_, start, length) => add('label', start, length),
    onLiteralValue: (value, start, length) => void (typeof value === 'string' && add('string', start, length)),
  });
  return passages;
}

/** The stretches of the file that hold a range of a passage, without its gaps and the spaces around them. */
export function piecesOf({ text, offsets }: Passage, { start, end }: Range): Piece[] {
  const stretches = text.slice(start, end).split(GAP);
  let at = start;
  return stretches.flatMap((stretch) => {
    const value = stretch.trim();
    const from = at + stretch.length - stretch.trimStart().length;
    at += stretch.length + 1;
    const onlyJoins = stretches.length > 1 && /^[^\p{L}\p{N}]{0,3}$/u.test(value);
    return value && !onlyJoins ? [{ start: offsets[from] ?? 0, end: offsets[from + value.length] ?? 0, value }] : [];
  });
}
