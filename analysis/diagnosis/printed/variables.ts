import type { Configuration } from '../../../parser/index.js';

/** The ids of the root's variables. Printed text does not say which values the run gave them. */
export function rootVariablesOf({ root }: Configuration): string[] {
  const declarations = [...(root.module?.declarations.values() ?? [])];
  return declarations.filter(({ kind }) => kind === 'variable').map(({ address }) => address);
}
