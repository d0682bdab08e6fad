// What `prevent_destroy` and `create_before_destroy` make of the effects.
import { derivedOf, type Configuration, type GraphNode } from '../../parser/index.js';
import { lifecycleFlag } from '../editing/index.js';
import type { Effect } from './effects.js';

export interface LifecycleImpact {
  /** Resources whose `prevent_destroy` aborts the plan, or does if they are replaced or destroyed. */
  readonly preventDestroy: readonly { readonly id: string; readonly certain: boolean }[];
  /** Resources that take on `create_before_destroy` from what depends on them, where either may be replaced. */
  readonly createBeforeDestroy: readonly { readonly id: string; readonly from: string }[];
}

const mayReplace = ({ effect, inPlace }: Effect): boolean =>
  effect === 'replaced' || effect === 'may-change' || (effect === 'changed' && !inPlace);

function flaggedWith(
  { graph, declared }: Configuration,
  flag: 'prevent_destroy' | 'create_before_destroy',
): GraphNode[] {
  return graph.nodes.filter(({ kind, index }) => {
    const block = kind === 'resource' && declared[index]?.declaration.block;
    return !!block && lifecycleFlag(block, flag);
  });
}

/** The flag spreads upstream. Each node is given with the id of the resource that it has the flag from. */
function spreadFrom(flagged: readonly GraphNode[]): Map<GraphNode, string> {
  const origins = new Map(flagged.map((node) => [node, node.id]));
  for (const [node, origin] of origins) {
    for (const { to } of node.needs) if (!origins.has(to)) origins.set(to, origin);
  }
  return origins;
}

const findCreatedFirst = (configuration: Configuration): Map<GraphNode, string> =>
  spreadFrom(flaggedWith(configuration, 'create_before_destroy'));

/** What has `create_before_destroy`, each with the id of the resource where that is written. */
export const createdFirst = (configuration: Configuration): ReadonlyMap<GraphNode, string> =>
  derivedOf(configuration, findCreatedFirst);

/** Affected resources go first, so that their dependencies are credited to them. */
function takenOn(configuration: Configuration, affected: ReadonlySet<string>): LifecycleImpact['createBeforeDestroy'] {
  const flagged = flaggedWith(configuration, 'create_before_destroy');
  flagged.sort((a, b) => Number(affected.has(b.id)) - Number(affected.has(a.id)));
  return [...spreadFrom(flagged)]
    .filter(([{ kind, id }, from]) => kind === 'resource' && id !== from && (affected.has(id) || affected.has(from)))
    .map(([{ id }, from]) => ({ id, from }));
}

export function lifecycleImpactOf(configuration: Configuration, effects: readonly Effect[]): LifecycleImpact {
  const replacing = effects.filter(mayReplace);
  const guarded = new Set(flaggedWith(configuration, 'prevent_destroy').map(({ id }) => id));
  return {
    preventDestroy: replacing
      .filter(({ id }) => guarded.has(id))
      .map(({ id, effect, likely }) => ({ id, certain: effect === 'replaced' && !likely })),
    createBeforeDestroy: takenOn(configuration, new Set(replacing.map(({ id }) => id))),
  };
}
