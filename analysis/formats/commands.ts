import { shellWord } from '../editing/index.js';
import type { TerraformRun } from '../refactors/index.js';

/** Quoted for a POSIX shell. */
export function commandLine({ program, args, workspace }: TerraformRun): string {
  const command = [program, ...args].map(shellWord).join(' ');
  return workspace === undefined ? command : `TF_WORKSPACE=${shellWord(workspace)} ${command}`;
}
