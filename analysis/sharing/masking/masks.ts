// What stands in for a secret.
import { remembered } from '../../../parser/index.js';
import type { TextEdit } from '../../editing/index.js';
import { piecesOf } from './passages.js';
import type { Secret } from './secret.js';
import type { Source } from './source.js';

export interface Mask extends TextEdit {
  readonly secret: Secret;
}

/** Equal secrets get equal masks and others different ones, so comparisons and keys come out as before. */
export type MaskOf = (value: string) => string;

export const isMask = (value: string): boolean => /^masked-\d+$/.test(value);

/** `texts` may hold masks already, when they came from a link. */
export function createMasks(texts: readonly string[]): MaskOf {
  const taken = texts.flatMap((text) => [...text.matchAll(/masked-(\d{1,6})/g)].map(([, number]) => Number(number)));
  const highest = taken.reduce((a, b) => Math.max(a, b), 0);
  const numbers = new Map<string, number>();
  return (value) => {
    const number = remembered(numbers, value, () => highest + numbers.size + 1);
    // A number must stay one, whether or not it stands in quotes.
    return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(value) ? String(number) : `masked-${number}`;
  };
}

/** Matches any of the values, the longest first. */
export function patternOf(values: Iterable<string>): RegExp {
  const escaped = [...values]
    .sort((a, b) => b.length - a.length)
    .map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(escaped.join('|') || '(?!)', 'g');
}

/** Each place that repeats a secret. `names` has the name of each value that `pattern` matches. */
export function copiesIn(
  { passages }: Pick<Source, 'passages'>,
  pattern: RegExp,
  names: ReadonlyMap<string, string>,
): Secret[] {
  return passages
    .filter(({ kind }) => kind !== 'label')
    .flatMap((passage) =>
      [...passage.text.matchAll(pattern)].map(({ 0: value, index }) => ({
        name: `copy of ${names.get(value) ?? 'a secret'}`,
        pieces: piecesOf(passage, { start: index, end: index + value.length }),
        spreads: false,
      })),
    );
}

/** In order of position, and none within another. Every line keeps its number. */
export function masksFor(
  { path, text }: Pick<Source, 'path' | 'text'>,
  secrets: readonly Secret[],
  maskOf: MaskOf,
): Mask[] {
  const pieces = secrets.flatMap((secret) => secret.pieces.map((piece) => ({ ...piece, secret })));
  const masks: Mask[] = [];
  for (const { start: from, end, value, secret } of pieces.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const start = Math.max(from, masks.at(-1)?.end ?? 0);
    if (start >= end || isMask(value)) continue;
    const lineEnds = text.slice(start, end).match(/\r?\n/g) ?? [];
    masks.push({ file: path, start, end, text: maskOf(value) + lineEnds.join(''), secret });
  }
  return masks;
}

export const holdsMask = (text: string): boolean => /\bmasked-\d+\b/.test(text);
