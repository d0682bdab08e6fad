// The words from which the names of new variables and outputs are made.
import { slug } from '../edit-builder.js';

const EMPTY_NOUN = /^(resource|data|source|v\d+)$/;

export const wordsOf = (text: string): string[] => slug(text).split('_').filter(Boolean);

/** The last two words of a type, after its provider: `security_group`. */
export const nounOf = (type: string): string[] =>
  wordsOf(type)
    .slice(1)
    .filter((word) => !EMPTY_NOUN.test(word))
    .slice(-2);
