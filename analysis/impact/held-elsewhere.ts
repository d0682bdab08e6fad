// Replaced objects that another root may use. That root is applied later, so even `create_before_destroy` does not help.
import { parseAddress, reachable, type GraphNode } from '../../parser/index.js';
import { HELD_TYPES, type HeldType } from '../knowledge/index.js';
import type { Run } from '../predict/index.js';
import { hasEffect } from './arrivals.js';
import type { Effect } from './effects.js';
import { replacedOfTypes } from './replaced.js';

/** A replaced object that the cloud keeps while it is in use, with the root's outputs that pass it on. */
export interface Exported {
  readonly id: string;
  readonly row: HeldType;
  readonly outputs: readonly string[];
}

export interface Hold {
  /** The replaced object. */
  readonly id: string;
  /** The resources of the reading root that may use it. */
  readonly users: readonly string[];
  readonly refusal: string;
}

function outputsPassing(node: GraphNode): string[] {
  const passing = reachable([node], 'neededBy', ({ from, kind }) => kind !== 'explicit' && !hasEffect(from));
  const outputs = [...passing].filter(({ kind, module }) => kind === 'output' && !module);
  return outputs.map(({ id }) => id.slice('output.'.length));
}

export function exportedAndReplaced(run: Run): Exported[] {
  const rowsOf = (type: string): HeldType[] => HELD_TYPES.filter(({ types }) => types.test(type));
  const replaced = replacedOfTypes(run, (type) => rowsOf(type).length > 0);
  const types = new Map(replaced.map(({ node, instance }) => [node, instance.declaration.type]));
  return [...types].flatMap(([node, type]) => {
    const outputs = outputsPassing(node);
    return rowsOf(type).map((row) => ({ id: node.id, row, outputs }));
  });
}

/** `read` are the outputs that a root reads, with undefined for all of them, and `effects` what changes there. */
export function holdsOf(
  exported: readonly Exported[],
  read: readonly (string | undefined)[],
  effects: readonly Effect[],
): Hold[] {
  return exported.flatMap(({ id, row, outputs }) => {
    if (!outputs.some((output) => read.includes(output) || read.includes(undefined))) return [];
    const users = effects.filter((effect) =>
      effect.attributes.some((name) => row.usedIn.test(`${parseAddress(effect.id).type}.${name}`)),
    );
    return users.length ? [{ id, users: users.map((user) => user.id), refusal: row.refusal }] : [];
  });
}
