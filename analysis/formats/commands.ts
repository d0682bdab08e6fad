import type { TerraformRun } from '../refactors/index.js';

const quoted = (word: string): string => (/^[\w=.,/:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Quoted for a POSIX shell. */
export function commandLine({ program, args }: TerraformRun): string {
  return [program, ...args].map(quoted).join(' ');
}
