import { declarationsOfKind, type Configuration } from '../../../parser/index.js';

/** The ids of the root's variables. Printed text does not say which values the run gave them. */
export function rootVariablesOf({ root }: Configuration): string[] {
  return declarationsOfKind(root.module, 'variable').map(({ address }) => address);
}
