import { withoutInstanceKeys, type GraphNode } from '../../parser/index.js';
import { lifecycleFlag } from '../editing/index.js';
import {
  chosenNodes,
  downstreamOf,
  instancesOfNode,
  newSettingsOf,
  opaqueUsersOf,
  reconfigurationOf,
  type Reconfiguration,
  type Run,
} from '../predict/index.js';
import { arrivalsAt, hasEffect, touchedAmong } from './arrivals.js';
import { argumentDoubts } from './doubts.js';
import { effectOn, EFFECTS, type Effect } from './effects.js';
import type { WhatIf } from './what-if.js';

export interface Impact {
  readonly replace: readonly string[];
  readonly change: readonly string[];
  readonly effects: readonly Effect[];
  /** Whether every resource and data source stays as it is. */
  readonly changesNothing: boolean;
  /** The root module's outputs that may get a new value. */
  readonly outputs: readonly string[];
  /** Resources whose `prevent_destroy` aborts the plan, or does if they are replaced or destroyed. */
  readonly preventDestroy: readonly { readonly id: string; readonly certain: boolean }[];
  /** Resources that take on `create_before_destroy` from something that depends on them. */
  readonly createBeforeDestroy: readonly { readonly id: string; readonly from: string }[];
}

function reconfiguredAmong(run: Run, reached: readonly GraphNode[]): Map<GraphNode, Reconfiguration> {
  const reconfigured = new Map<GraphNode, Reconfiguration>();
  for (const node of reached.filter(hasEffect)) {
    const [own] = instancesOfNode(run, node).flatMap((instance) => reconfigurationOf(run, instance) ?? []);
    if (own) reconfigured.set(node, own);
  }
  for (const provider of reached.filter(({ kind }) => kind === 'provider')) {
    const doubt = newSettingsOf(run, provider);
    if (!doubt) continue;
    for (const user of opaqueUsersOf(run.configuration, provider)) reconfigured.set(user, { provider, doubt });
  }
  return reconfigured;
}

/** What replacing and changing the addresses in `run`'s scenario does, compared with `steady`. */
export function impactOf(run: Run, steady: Run): Impact {
  const { graph, declared } = run.configuration;
  const { replace, change = [] } = run.scenario;
  const reached = [...downstreamOf(run.configuration, chosenNodes(run), (provider) => !!newSettingsOf(run, provider))];
  const replaced = new Set(replace.map(withoutInstanceKeys));
  const comparison = { run, steady, replaced, reconfigured: reconfiguredAmong(run, reached) };
  const whatIf: WhatIf = { ...comparison, touched: touchedAmong(comparison, reached) };
  const effects = reached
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
    changesNothing: effects.every(({ effect }) => effect === 'waits' || effect === 'ignored'),
    outputs: reached
      .filter((node) => node.kind === 'output' && !node.module && arrivalsAt(whatIf, node, argumentDoubts).length)
      .map(({ id }) => id),
    preventDestroy: mayBeReplaced
      .filter(({ id }) => has(graph.byId.get(id), 'prevent_destroy'))
      .map(({ id, effect }) => ({ id, certain: effect === 'replaced' })),
    createBeforeDestroy: [...origins]
      .filter(([{ kind, id }, from]) => kind === 'resource' && id !== from && (affected.has(id) || affected.has(from)))
      .map(([{ id }, from]) => ({ id, from })),
  };
}
