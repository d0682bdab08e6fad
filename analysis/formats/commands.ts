import { shellWord } from '../editing/index.js';
import type { TerraformRun } from '../refactors/index.js';

/** Quoted for a POSIX shell. */
export function commandLine({ program, args }: TerraformRun): string {
  return [program, ...args].map(shellWord).join(' ');
}
