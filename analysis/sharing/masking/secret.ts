import type { Range } from '../../../parser/index.js';
import {
  ABOUT_A_SECRET,
  NO_SECRET,
  PASSWORD_WORD,
  PLACEHOLDER,
  POINTER,
  SECRET_ENDING,
  SECRET_HINT,
} from '../../knowledge/index.js';

/** How sure it is that a place holds a secret: its name only hints at one, or says so, or it is declared sensitive. */
export type Certainty = 'hinted' | 'named' | 'declared';

export interface Secret {
  /** What the user knows it by. It never holds a value. */
  readonly name: string;
  /** The stretches of the file to replace. References stand between them. */
  readonly pieces: readonly Piece[];
  /** Whether the same text is a secret wherever else it stands. */
  readonly spreads: boolean;
}

export interface Piece extends Range {
  /** The text without its escapes. */
  readonly value: string;
}

const ORDER: readonly (Certainty | undefined)[] = [undefined, 'hinted', 'named', 'declared'];

export function surer<T extends Certainty | undefined>(a: T, b: T): T {
  return ORDER.indexOf(b) > ORDER.indexOf(a) ? b : a;
}

function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}

export const isAboutASecret = (name: string): boolean => ABOUT_A_SECRET.test(wordsOf(name));

export function certaintyOfName(name: string): Certainty | undefined {
  const words = wordsOf(name);
  if (NO_SECRET.test(words)) return undefined;
  if (SECRET_ENDING.test(words)) return 'named';
  if (ABOUT_A_SECRET.test(words)) return undefined;
  if (PASSWORD_WORD.test(words)) return 'named';
  return SECRET_HINT.test(words) ? 'hinted' : undefined;
}

/** Unlike a name or a sentence: letters and digits in one long run, or with signs that names lack. */
export function looksGenerated(value: string): boolean {
  if (value.length < 8 || /[\s{}[\]]|:\/\//.test(value)) return false;
  const isMixed = (run: string): boolean => /\d[A-Za-z]/.test(run) && /[A-Za-z]\d/.test(run);
  if (value.split(/[-_./:]/).some((run) => run.length >= 10 && isMixed(run))) return true;
  return /[A-Za-z]/.test(value) && /\d/.test(value) && /[!#$%^&]/.test(value);
}

export const standsInForOne = (value: string): boolean => POINTER.test(value.trim()) || PLACEHOLDER.test(value.trim());

export function countsAsSecret(value: string, certainty: Certainty): boolean {
  if (certainty === 'declared') return !/^(true|false)$/.test(value);
  return !standsInForOne(value) && (certainty === 'named' || looksGenerated(value));
}

/** Whether another place with this text has it for the same reason. A password such as `postgres` is a word too. */
export function isDistinctive(value: string): boolean {
  if (value.length < 6 || !/[A-Za-z]/.test(value)) return false;
  return (
    value.length >= 16 || /[^A-Za-z\s._/:-]|[a-z][A-Z]/.test(value) || (value.length >= 10 && /[\sA-Z]/.test(value))
  );
}
