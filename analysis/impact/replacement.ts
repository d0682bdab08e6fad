import { reachable, withoutInstanceKeys, type GraphNode } from '../../parser/index.js';
import { lifecycleFlag } from '../editing/index.js';
import type { Run } from '../predict/index.js';
import { effectOn, type Effect, type WhatIf } from './effects.js';

export interface Impact {
  readonly replace: readonly string[];
  readonly change: readonly string[];
  readonly effects: readonly Effect[];
  /** Resources whose `prevent_destroy` aborts the plan, or does if the provider replaces them. */
  readonly preventDestroy: readonly { readonly id: string; readonly certain: boolean }[];
  /** Resources that take on `create_before_destroy` from something that depends on them. */
  readonly createBeforeDestroy: readonly { readonly id: string; readonly from: string }[];
}

const EFFECTS: readonly Effect['effect'][] = ['replaced', 'changed', 'may-change', 'deferred', 'ignored', 'waits'];

/** What replacing and changing the addresses in `run`'s scenario does, compared with `steady`. */
export function impactOf(run: Run, steady: Run): Impact {
  const { graph, declared } = run.configuration;
  const { replace, change = [] } = run.scenario;
  const whatIf: WhatIf = {
    run,
    steady,
    replaced: new Set(replace.map(withoutInstanceKeys)),
    changed: new Set(change.map(withoutInstanceKeys)),
  };
  const chosen = [...whatIf.replaced, ...whatIf.changed].flatMap((id) => graph.byId.get(id) ?? []);
  const effects = [...reachable(chosen, 'neededBy')]
    .flatMap((node) => effectOn(whatIf, node) ?? [])
    .sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));

  const has = (node: GraphNode | undefined, flag: 'prevent_destroy' | 'create_before_destroy'): boolean => {
    const block = node?.kind === 'resource' && declared[node.index]?.declaration.block;
    return !!block && lifecycleFlag(block, flag);
  };
  const mayBeReplaced = effects.filter(
    ({ effect, inPlace }) => effect === 'replaced' || effect === 'may-change' || (effect === 'changed' && !inPlace),
  );
  const affected = new Set(mayBeReplaced.map(({ id }) => id));

  // The flag spreads upstream. Affected resources go first, so that their dependencies are credited to them.
  const flagged = graph.nodes
    .filter((node) => has(node, 'create_before_destroy'))
    .sort((a, b) => Number(affected.has(b.id)) - Number(affected.has(a.id)));
  const origins = new Map(flagged.map((node) => [node, node.id]));
  for (const [node, origin] of origins) for (const { to } of node.needs) if (!origins.has(to)) origins.set(to, origin);
  return {
    replace,
    change,
    effects,
    preventDestroy: mayBeReplaced
      .filter(({ id }) => has(graph.byId.get(id), 'prevent_destroy'))
      .map(({ id, effect }) => ({ id, certain: effect === 'replaced' })),
    createBeforeDestroy: [...origins]
      .filter(([{ kind, id }, from]) => kind === 'resource' && id !== from && (affected.has(id) || affected.has(from)))
      .map(([{ id }, from]) => ({ id, from })),
  };
}
