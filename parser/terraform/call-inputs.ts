import type { Attribute, Block } from '../hcl/index.js';
import type { Declaration, Scope } from './model.js';

const OF_THE_CALL = new Set(['source', 'version', 'providers', 'count', 'for_each', 'depends_on']);

/** A call may set inputs in a `_` block, where no name is a meta-argument's. */
export function withEscapedInputs(block: Block): Block {
  const escape = block.type === 'module' ? block.blocks.find(({ type }) => type === '_') : undefined;
  if (!escape || [...escape.attributes.keys()].some((name) => OF_THE_CALL.has(name))) return block;
  const blocks = block.blocks.flatMap((inner) => (inner === escape ? escape.blocks : [inner]));
  return { ...block, attributes: new Map([...block.attributes, ...escape.attributes]), blocks };
}

export interface InputFaults {
  /** Variables without a default that the call does not set. */
  readonly missing: readonly Declaration[];
  /** Those that it sets only in an override file, which is not enough for Terraform. */
  readonly onlyOverridden: readonly Declaration[];
  /** Arguments for which the module has no variable. */
  readonly unknown: readonly Attribute[];
  /** A call has no blocks but OpenTofu's `lifecycle`. */
  readonly blocks: readonly Block[];
}

/** The call as its own file has it. */
function beforeOverrides({ module }: Scope, { block, overridden }: Declaration): Block {
  const file = overridden ? module?.files.find(({ path }) => path === block.file) : undefined;
  return withEscapedInputs(file?.parsed.blocks.find(({ start }) => start === block.start) ?? block);
}

/** Where the call that leads to a scope does not fit its module. */
export function inputFaultsOf({ module, caller }: Scope): InputFaults {
  if (!module || !caller) return { missing: [], onlyOverridden: [], unknown: [], blocks: [] };
  const { attributes: given, blocks } = caller.call.block;
  const original = beforeOverrides(caller.scope, caller.call);
  const unset = [...module.declarations.values()].filter(
    ({ kind, name, block }) =>
      kind === 'variable' && !block.attributes.has('default') && !original.attributes.has(name),
  );
  return {
    missing: unset.filter(({ name }) => !given.has(name)),
    onlyOverridden: unset.filter(({ name }) => given.has(name)),
    unknown: [...given.values()].filter(
      ({ name }) => !OF_THE_CALL.has(name) && !module.declarations.has(`var.${name}`),
    ),
    blocks: blocks.filter(({ type }) => type !== 'lifecycle'),
  };
}
