// What Terraform plans when it is given `-target`.
import {
  addToGroup,
  parseAddress,
  printModule,
  reachable,
  withoutInstanceKeys,
  type GraphNode,
} from '../../parser/index.js';
import { behindTriggers } from './action-triggers.js';
import { addressesOf, limitsAmong } from './extent.js';
import {
  deletes,
  flaggedAmong,
  isConfigured,
  isPending,
  isTargeted,
  withFlag,
  type ApplyRun,
  type PlannedInstance,
} from './run.js';
import { isResource, resourcesBehind } from './wiring.js';

/** An object whose block is gone has a vertex of its own in the plan graph, which nothing refers to. */
const isUndeclared = ({ wiring }: ApplyRun, { resource }: PlannedInstance): boolean => !wiring.graph.byId.has(resource);

/** Even without a block, an object waits for its provider, and for the `depends_on` and `count` of the call that holds it. */
function awaitedBy({ wiring }: ApplyRun, { storedProvider = '', module }: PlannedInstance): GraphNode[] {
  return [storedProvider, `${module} (expand)`].flatMap((id) => wiring.graph.byId.get(id) ?? []);
}

function modulesClosedBy(nodes: Iterable<GraphNode>): string[] {
  const ends = [...nodes].filter(({ kind, role }) => kind === 'module' && role === 'close');
  return ends.map(({ id }) => printModule(parseAddress(id).module));
}

/** The part of the plan graph that the targets wait for. The end of a module waits for what was removed from it too. */
function plannedNodes(whole: ApplyRun, named: readonly GraphNode[], targets: ReadonlySet<string>): Set<GraphNode> {
  const removed = whole.instances.filter((instance) => isUndeclared(whole, instance));
  const targeted = whole.instances.filter(({ address }) => isTargeted(targets, address));
  let planned = reachable([...named, ...targeted.flatMap((instance) => awaitedBy(whole, instance))], 'needs');
  for (;;) {
    const closed = new Set(modulesClosedBy(planned));
    const awaited = removed
      .filter(({ module }) => closed.has(module))
      .flatMap((instance) => awaitedBy(whole, instance));
    if (awaited.every((node) => planned.has(node))) return planned;
    planned = reachable([...planned, ...awaited], 'needs');
  }
}

/**
 * Naming some instances of a resource leaves out its others. If the run also plans what uses that resource, the user would
 * be applied with their old values, and then again. So these have to be named too.
 */
function siblingsNeeded(whole: ApplyRun, named: readonly GraphNode[], planned: ReadonlySet<GraphNode>): string[] {
  const isUser = (node: GraphNode, other: GraphNode): boolean => other !== node && planned.has(other);
  const used = named.filter((node) => node.neededBy.some(({ from }) => isUser(node, from)));
  const resources = new Set(used.map(({ id }) => id));
  return addressesOf(
    whole.instances.filter(
      (instance) => resources.has(instance.resource) && isConfigured(instance) && isPending(instance),
    ),
  );
}

/** Named, they are planned like any other target. */
function changesBehindTriggers({ wiring, instances }: ApplyRun, planned: ReadonlySet<GraphNode>): string[] {
  const resources = new Set(behindTriggers(wiring, planned).map(({ id }) => id));
  return addressesOf(instances.filter((each) => resources.has(each.resource) && isPending(each) && !each.deposed));
}

/**
 * The deposed objects among `candidates` that a run may plan. References never lead to one. From 1.10 on, Terraform takes
 * in those that depend on a deposed target. Before that, and in OpenTofu, the end of a module waits for those in it.
 */
function deposedTakenIn(
  whole: ApplyRun,
  candidates: readonly PlannedInstance[],
  targets: ReadonlySet<string>,
  closed: ReadonlySet<string>,
): PlannedInstance[] {
  const targeted = [...whole.instances, ...whole.leftOut].filter(
    ({ deposed, address }) => deposed && isTargeted(targets, address),
  );
  const resources = new Set(targeted.map(({ resource }) => resource));
  const dependenciesOf = ({ dependencies, resource }: PlannedInstance): readonly string[] =>
    dependencies ?? resourcesBehind(whole.wiring.graph.byId.get(resource));
  return candidates.filter((instance) => {
    if (!instance.deposed) return false;
    if (isTargeted(targets, instance.address) || closed.has(instance.module)) return true;
    return dependenciesOf(instance).some((dependency) => resources.has(dependency));
  });
}

/** Terraform plans the targets and what they wait for in the configuration. The flag spreads only among those. */
export function targetedRun(whole: ApplyRun, chosen: readonly string[]): ApplyRun {
  const { wiring } = whole;
  const targets = new Set(chosen);
  const resources = new Set(chosen.map(withoutInstanceKeys));
  const named = wiring.graph.nodes.filter((node) => isResource(node) && isTargeted(resources, node.id));
  const planned = plannedNodes(whole, named, targets);
  const closed = new Set(modulesClosedBy(planned));
  const ids = new Set([...planned].map(({ id }) => id));
  const namedIds = new Set(named.map(({ id }) => id));
  const isPlanned = (instance: PlannedInstance): boolean => {
    if (isTargeted(targets, instance.address)) return true;
    if (instance.deposed) return false;
    if (isUndeclared(whole, instance)) return closed.has(instance.module);
    return ids.has(instance.resource) && !namedIds.has(instance.resource);
  };
  const taken = whole.instances.filter(isPlanned);

  const unnamed = [
    ...siblingsNeeded(whole, named, planned),
    ...limitsAmong(whole, taken),
    ...changesBehindTriggers(whole, planned),
    // Once it is named, every version plans it.
    ...addressesOf(deposedTakenIn(whole, whole.instances, targets, closed)),
  ].filter((address) => !isTargeted(targets, address));
  if (unnamed.length) return targetedRun(whole, [...targets, ...unnamed]);

  const flagged = flaggedAmong(wiring, planned);
  const surplus = deposedTakenIn(whole, whole.leftOut, targets, closed);
  const instances = [
    ...taken.map((instance) => (wiring.configuration ? withFlag(instance, flagged.has(instance.resource)) : instance)),
    ...surplus.map((instance): PlannedInstance => ({ ...instance, action: 'delete', isSurplus: true })),
  ];
  return { ...whole, instances, targets: [...targets], excludes: [], isDestroy: false };
}

/** A targeted destroy takes along all that depends on its targets. Undefined when the plan keeps any of that. */
export function targetedDestroy(whole: ApplyRun, targets: readonly string[]): ApplyRun | undefined {
  const named = new Set(targets);
  const doomed = new Set(
    whole.instances.filter(({ address }) => isTargeted(named, address)).map(({ resource }) => resource),
  );
  const existing = [...whole.instances, ...whole.leftOut].filter(
    ({ dependencies, deposed, parsed }) => (dependencies ?? deposed) && parsed.kind === 'resource',
  );
  const dependents = new Map<string, string[]>();
  for (const { resource, dependencies = [], formerDependencies } of existing)
    for (const dependency of [...dependencies, ...formerDependencies]) addToGroup(dependents, dependency, resource);
  for (const resource of doomed) {
    const declared = whole.wiring.graph.byId.get(resource);
    for (const dependent of dependents.get(resource) ?? []) doomed.add(dependent);
    for (const { from } of declared?.neededBy ?? []) doomed.add(from.id);
  }
  const destroyed = existing.filter(({ resource }) => doomed.has(resource));
  if (!destroyed.length || !destroyed.every(deletes)) return undefined;
  const instances = destroyed.map((instance): PlannedInstance => ({ ...instance, action: 'delete' }));
  return { ...whole, instances, targets, excludes: [], isDestroy: true };
}
