import { withoutInstanceKeys, type GraphNode } from '../../parser/index.js';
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
import { containerImpactsOf, withContents, type ContainerImpact } from './containers.js';
import { contentsOfReplaced, replacedContainers } from './contents.js';
import { argumentDoubts } from './doubts.js';
import { effectOn, EFFECTS, type Effect } from './effects.js';
import { lifecycleImpactOf, type LifecycleImpact } from './lifecycle.js';
import { opaqueContentsOf } from './opaque-contents.js';
import type { WhatIf } from './what-if.js';

export interface Impact extends LifecycleImpact {
  readonly replace: readonly string[];
  readonly change: readonly string[];
  readonly effects: readonly Effect[];
  /** Whether every resource and data source stays as it is. */
  readonly changesNothing: boolean;
  /** The root module's outputs that may get a new value. */
  readonly outputs: readonly string[];
  /** The chosen resources that have no instances, so that choosing them does nothing. */
  readonly withoutInstances: readonly string[];
  /** The replaced objects that others live in. */
  readonly containers: readonly ContainerImpact[];
}

const byGravity = (a: Effect, b: Effect): number => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect);

function reconfiguredAmong(run: Run, reached: readonly GraphNode[]): Map<GraphNode, Reconfiguration> {
  const reconfigured = new Map<GraphNode, Reconfiguration>();
  for (const node of reached.filter(hasEffect)) {
    const [own] = instancesOfNode(run, node).flatMap((instance) => reconfigurationOf(run, instance) ?? []);
    if (own) reconfigured.set(node, own);
  }
  for (const provider of reached.filter(({ kind }) => kind === 'provider')) {
    const doubt = newSettingsOf(run, provider);
    if (!doubt) continue;
    // The provider nearest to the choice is the cause: a later one may only follow the module itself.
    const users = opaqueUsersOf(run.configuration, provider).filter((user) => !reconfigured.has(user));
    for (const user of users) reconfigured.set(user, { provider, doubt });
  }
  return reconfigured;
}

/** What replacing and changing the addresses in `run`'s scenario does, compared with `steady`. */
export function impactOf(run: Run, steady: Run): Impact {
  const { replace, change = [] } = run.scenario;
  const chosen = [...chosenNodes(run)];
  const empty = chosen.filter((node) => node.kind === 'resource' && !instancesOfNode(run, node).length);
  const starts = chosen.filter((node) => !empty.includes(node));
  const reached = [...downstreamOf(run.configuration, starts, (provider) => !!newSettingsOf(run, provider))];
  const replaced = new Set(replace.map(withoutInstanceKeys));
  const comparison = { run, steady, replaced, reconfigured: reconfiguredAmong(run, reached) };
  const whatIf: WhatIf = { ...comparison, touched: touchedAmong(comparison, reached) };
  const planned = reached.flatMap((node) => effectOn(whatIf, node) ?? []).sort(byGravity);
  const containers = replacedContainers(run);
  const contents = contentsOfReplaced(run, containers);
  const effects = withContents(run, planned, contents).sort(byGravity);
  return {
    replace,
    change,
    effects,
    changesNothing: effects.every(({ effect }) => effect === 'waits' || effect === 'ignored'),
    outputs: reached
      .filter((node) => node.kind === 'output' && !node.module && arrivalsAt(whatIf, node, argumentDoubts).length)
      .map(({ id }) => id),
    withoutInstances: empty.map(({ id }) => id),
    containers: containerImpactsOf(contents, opaqueContentsOf(run, containers)),
    ...lifecycleImpactOf(run.configuration, planned),
  };
}
