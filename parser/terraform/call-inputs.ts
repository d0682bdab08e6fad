import type { Attribute } from '../hcl/index.js';
import type { Declaration, Scope } from './model.js';

const OF_THE_CALL = new Set(['source', 'version', 'providers', 'count', 'for_each', 'depends_on']);

export interface InputFaults {
  /** Variables without a default that the call does not set. */
  readonly missing: readonly Declaration[];
  /** Arguments for which the module has no variable. */
  readonly unknown: readonly Attribute[];
}

/** Where the call that leads to a scope does not fit its module. */
export function inputFaultsOf({ module, caller }: Scope): InputFaults {
  if (!module || !caller) return { missing: [], unknown: [] };
  const given = caller.call.block.attributes;
  const variables = [...module.declarations.values()].filter(({ kind }) => kind === 'variable');
  return {
    missing: variables.filter(({ name, block }) => !given.has(name) && !block.attributes.has('default')),
    unknown: [...given.values()].filter(
      ({ name }) => !OF_THE_CALL.has(name) && !module.declarations.has(`var.${name}`),
    ),
  };
}
