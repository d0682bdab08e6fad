import type { TerraformRun } from '../refactors/index.js';

const quoted = (word: string): string => (/^[\w=.,/:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Quoted for a POSIX shell. */
export function commandLine({ args }: TerraformRun): string {
  return ['terraform', ...args].map(quoted).join(' ');
}
