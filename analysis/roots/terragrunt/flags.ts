// The items of `arguments`, as Terraform reads its command line.
import type { Span } from '../../../parser/index.js';
import { isSensitive } from '../../evaluate/index.js';
import type { Setting } from './model.js';
import { piecesOf } from './sections.js';

/** A text, of which only the start may be known. */
export interface Word {
  readonly start: string;
  readonly isWhole: boolean;
  readonly span: Span;
}

export interface Flag {
  /** Without its dashes. Undefined where it cannot be told. */
  readonly name: string | undefined;
  readonly value: Word;
}

export function wordOf(item: Setting): Word {
  const pieces = isSensitive(item.value) ? [undefined] : piecesOf(item);
  const known = pieces.includes(undefined) ? pieces.slice(0, pieces.indexOf(undefined)) : pieces;
  return { start: known.join(''), isWhole: known === pieces, span: item.span };
}

export const wholeText = ({ start, isWhole }: Word): string | undefined => (isWhole ? start : undefined);

/** `NAME=VALUE` in two. Undefined where no name can be told. */
export function splitPair(word: Word): { readonly name: string; readonly value: Word } | undefined {
  const at = word.start.indexOf('=');
  return at < 1 ? undefined : { name: word.start.slice(0, at), value: { ...word, start: word.start.slice(at + 1) } };
}

/** Those whose value may be the next word. */
const TAKES_VALUE = /^--?(var|var-file|backend-config|out|target|replace|exclude|lock-timeout|parallelism|state)$/;

export function flagsOf(words: readonly Word[]): Flag[] {
  const flags: Flag[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word; word = rest.shift()) {
    const pair = splitPair(word);
    const name = pair?.name ?? wholeText(word);
    const next = !pair && TAKES_VALUE.test(name ?? '') ? rest.shift() : undefined;
    flags.push({ name: name?.replace(/^--?/, ''), value: pair?.value ?? next ?? word });
  }
  return flags;
}
