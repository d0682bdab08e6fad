import { referencesOf, shortestPath, type Declared, type Edge, type GraphNode } from '../../parser/index.js';
import { joinTrails, through, undecided, worstOf, type Doubt, type Trail } from '../evaluate/index.js';
import { changeOf, creationOf } from './changes.js';
import { gatesOfCall, ownGates } from './gates.js';
import { inheritedCalls } from './inherited-calls.js';
import { doubtfulCalls, isNamedBy } from './instances.js';
import { memoised } from './memo.js';
import type { Instance, ModuleInstance, Run } from './model.js';
import { moduleInstancesOf } from './module-instances.js';
import { repetitionOf } from './repetition.js';

/** A planned change: of kind `unknown` when it is certain, and `undecided` when it is not. */
type Pending = Doubt;

function pendingIn(
  run: Run,
  { declaration, scope }: Declared,
  modules: readonly ModuleInstance[],
  assumed: readonly Instance[],
): Pending | undefined {
  const instances = modules.flatMap((module) => repetitionOf(run, module, declaration).instances);
  const causes = instances.flatMap((instance) => {
    const cause = run.scenario.start === 'first-apply' ? creationOf(run, instance) : changeOf(run, instance).cause;
    const doubtful = [instance, ...doubtfulCalls(instance.module)].find(
      (each) => !each.surelyExists && !assumed.includes(each),
    );
    const isNamed = isNamedBy([...run.scenario.replace, ...(run.scenario.change ?? [])], instance);
    if (cause?.kind !== 'unknown' || !doubtful || isNamed) return cause ?? [];
    const { decider, doubt } = repetitionOf(run, doubtful.module, doubtful.declaration);
    const id = scope.prefix + declaration.address;
    return doubt?.kind === 'undecided' ? doubt : undecided({ kind: 'may-not-exist', id, decider: decider?.cause });
  });
  return worstOf(causes);
}

/** Whether the node is a managed resource with a planned change, as a data source in `reader` sees it. */
function pendingAt(run: Run, node: GraphNode, reader: ModuleInstance): Pending | undefined {
  if (node.missing === 'source') return undecided({ kind: 'missing-source', id: node.id });
  if (node.missing)
    return node.kind === 'variable' || node.kind === 'provider'
      ? undefined
      : undecided({ kind: 'undeclared', id: node.id });
  const declared = node.kind === 'resource' ? run.configuration.declared[node.index] : undefined;
  if (!declared) return undefined;
  // The reader's own module exists, or there would be no read to time. Changes in its other instances do not count.
  const assumed = doubtfulCalls(reader);
  const modules = declared.scope === reader.scope ? [reader] : moduleInstancesOf(run, declared.scope);
  if (assumed.length || (declared.scope === reader.scope && reader.siblings > 1))
    return pendingIn(run, declared, modules, assumed);
  return memoised(run.memo, run.pending, node, undefined, () => pendingIn(run, declared, modules, assumed));
}

function trailOf(path: readonly Edge[]): Trail | undefined {
  return path.reduce<Trail | undefined>(
    (trail, { to, sites }) => joinTrails(trail, { node: to.id, span: sites[0] }),
    undefined,
  );
}

/** The nearest change at or upstream of the end of `first`. */
function pendingUpstream(run: Run, first: Edge, reader: ModuleInstance): Pending | undefined {
  const start = first.to;
  if (run.settled.has(start)) return undefined;
  const visited: GraphNode[] = [];
  let doubtful: GraphNode | undefined;
  const isPending = (node: GraphNode): boolean => {
    visited.push(node);
    const pending = pendingAt(run, node, reader);
    if (pending) doubtful ??= node;
    return pending?.kind === 'unknown';
  };
  const search = (isGoal: (node: GraphNode) => boolean): Edge[] | undefined =>
    isGoal(start) ? [] : shortestPath(start, isGoal, ({ to }) => !run.settled.has(to));
  const path = search(isPending) ?? (doubtful && search((node) => node === doubtful));
  if (!path && reader.siblings === 1) for (const node of visited) run.settled.add(node);
  const pending = path && pendingAt(run, path.at(-1)?.to ?? start, reader);
  return pending && through(pending, trailOf([first, ...path]));
}

/** The first planned change among the managed resources that a data source waits for. */
export function pendingDependency(
  run: Run,
  node: GraphNode,
  { declaration }: Declared,
  reader: ModuleInstance,
): Pending | undefined {
  const direct = (edge: Edge): Pending | undefined => {
    const pending = edge.to.kind === 'resource' ? pendingAt(run, edge.to, reader) : undefined;
    const site = referencesOf(edge).find(({ role }) => role !== 'condition') ?? edge.sites[0];
    return pending && through(pending, { node: edge.to.id, span: site });
  };
  const inherited = (edge: Edge, way: Trail | undefined): Pending | undefined => {
    const pending = pendingUpstream(run, edge, reader);
    return pending && through(pending, way);
  };
  const searches = [
    ...node.needs.map((edge) => () => direct(edge)),
    ...ownGates(node, declaration.block).map((edge) => () => pendingUpstream(run, edge, reader)),
    ...[...inheritedCalls(run.configuration.graph, node)].flatMap(([call, way]) =>
      gatesOfCall(call).map((edge) => () => inherited(edge, way)),
    ),
  ];
  let doubtful: Pending | undefined;
  for (const search of searches) {
    const pending = search();
    if (pending?.kind === 'unknown') return pending;
    doubtful ??= pending;
  }
  return doubtful;
}
