// Names and numbers for a sentence or a command line.
import { codeSpan } from '../../parser/index.js';

/** Quoted for a POSIX shell. */
export const shellWord = (word: string): string =>
  /^[\w=.,/:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Names for a sentence, each between backticks. */
export function listed(names: readonly string[], most = 4): string {
  const shown = names.slice(0, most).map(codeSpan);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** `toLocaleString` would load the locale data, which takes 20 ms. */
export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;
}
