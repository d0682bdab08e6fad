import { addToGroup, referencesOf, type Edge, type GraphNode } from '../../../parser/index.js';
import {
  BY_TERRAFORM,
  configurationNode,
  isDestroyer,
  providerOf,
  teamOf,
  type ApplyBuild,
  type Party,
} from '../build.js';
import type { PlannedInstance } from '../run.js';
import { isResource } from '../wiring.js';

/** An `import` block is done with once the plan is made. */
function isOnlyForImport(edge: Edge): boolean {
  const references = referencesOf(edge);
  return references.length > 0 && references.every(({ role }) => role === 'import');
}

/** What a plan graph's edge leads to: a resource's `(expand)` and its creators, or one creator by a literal key. */
function waitAlong(build: ApplyBuild, from: GraphNode, edge: Edge, viewer?: PlannedInstance): void {
  if (isOnlyForImport(edge)) return;
  const { to, kind, cause } = edge;
  const uses = isResource(to) ? build.run.wiring.usesOf(edge) : [];
  const picked = uses.map(({ key }) =>
    key === undefined ? undefined : teamOf(build, 'creators', to.id, undefined, key) && key,
  );
  const wait = (party: Party | undefined): void => {
    if (party) build.waits.push({ from: [from], to: party, kind, cause });
  };
  if (picked.length && !picked.includes(undefined)) {
    for (const key of new Set(picked)) wait(teamOf(build, 'creators', to.id, viewer, key)?.party);
    return;
  }
  const twin = build.twins[to.index];
  wait(teamOf(build, 'creators', to.id, viewer)?.party);
  // A creator reaches the target's `(expand)` through its own.
  if (!viewer || !isResource(to)) wait(twin && [twin]);
}

export function connectConfiguration(build: ApplyBuild): void {
  for (const edge of build.run.wiring.graph.edges) {
    const from = build.twins[edge.from.index];
    if (from && edge.from !== edge.to) waitAlong(build, from, edge);
  }
}

/** A creator waits for its `(expand)` and makes its resource's references. Any other action needs only its provider. */
export function connectActions(build: ApplyBuild): void {
  for (const action of build.actions.values()) {
    const { node, instance, does } = action;
    const declared = isDestroyer(action) || does === 'forget' ? undefined : configurationNode(build, instance);
    const [awaited, kind] = declared
      ? ([build.twins[declared.index], 'structure'] as const)
      : ([providerOf(build, instance), 'provider'] as const);
    if (awaited) build.waits.push({ from: [node], to: [awaited], kind, cause: BY_TERRAFORM });
    for (const edge of declared?.needs ?? [])
      if (edge.kind !== 'structure' && edge.to !== declared) waitAlong(build, node, edge, instance);
  }
}

/** All that is done to a resource waits for the actions that run before it changes, a destroy too. */
export function connectTriggers(build: ApplyBuild): void {
  const byResource = new Map<string, Edge[]>();
  for (const edge of build.run.wiring.configuration?.actionWaits ?? []) {
    addToGroup(byResource, edge.from.id, edge);
    const expand = build.twins[edge.from.index];
    if (expand) waitAlong(build, expand, edge);
  }
  for (const { node, instance } of build.actions.values())
    for (const edge of byResource.get(instance.resource) ?? []) waitAlong(build, node, edge);
}
