// Follows edges, and not expressions: for a wait, which carries no value, and for a plan without its source.
import { parseAddress, printModule, type Edge, type GraphNode, type ModuleStep } from '../../../parser/index.js';
import { memoised, type Cell, type Memo } from '../../predict/index.js';
import type { PlannedInstance } from '../run.js';
import { isResource, type Use, type Wiring } from '../wiring.js';
import type { Instances } from './instances.js';
import {
  joinSources,
  plainSource,
  resizersAmong,
  sourceIn,
  sourcesThrough,
  unsureSources,
  type Source,
} from './sources.js';
import { isUnknownUnexplained, TRIGGERS, type ArgumentTracer } from './tracer.js';

type Carried = 'value' | 'wait';

interface Walk {
  readonly wiring: Wiring;
  readonly instances: Instances;
  readonly carried: Carried;
  readonly memo: Memo;
  readonly known: Map<string, Cell<readonly Source[]>>;
}

const STRUCTURE: readonly Use[] = [{ role: 'structure' }];

function usesAlong({ wiring, carried }: Walk, edge: Edge): readonly Use[] {
  const { from, to, kind } = edge;
  if (kind === 'provider') return [];
  // A module as a whole stands for its outputs, and waits for all that it holds.
  const isPartOfModule = from.role === 'close' && (carried === 'wait' || to.kind === 'output');
  const isWaitOfCall = to.role === 'expand' && carried === 'wait';
  if (isPartOfModule || isWaitOfCall) return STRUCTURE;
  // No value crosses a `depends_on`.
  return wiring.usesOf(edge).filter(({ role }) => carried === 'wait' || role !== 'depends_on');
}

/** The instances of module calls that still hold for a node, on the way from a reader inside them. */
function sharedSteps(steps: readonly ModuleStep[], { id }: GraphNode): readonly ModuleStep[] {
  const { module } = parseAddress(id);
  const parting = steps.findIndex(({ name }, i) => module[i]?.name !== name);
  return parting < 0 ? steps : steps.slice(0, parting);
}

function instancesRead(walk: Walk, resource: GraphNode, place: string, { key, attribute, span }: Use): Source[] {
  const all = walk.instances.within(place, resource.id);
  if (walk.carried === 'wait') return joinSources([all.map((instance) => sourceIn(instance, undefined, span))]);
  const isNamed = ({ parsed }: PlannedInstance): boolean => key === undefined || String(parsed.key) === String(key);
  const kept = all.filter(isNamed).map((instance) => sourceIn(instance, attribute, span));
  const removed = resizersAmong([], walk.instances.removedFrom(place, resource.id).filter(isNamed), span);
  const sources = [...kept, ...removed];
  return sources.length ? joinSources([sureIfAlone(sources)]) : [plainSource('object', resource.id, span)];
}

/** An edge does not say which member or branch is read, so one of several sources is only possible. */
const sureIfAlone = (sources: Source[]): Source[] => (sources.length > 1 ? unsureSources(sources) : sources);

const isForEach = ({ argument }: Use): boolean => argument === 'for_each';

function sourcesOfValue(walk: Walk, node: GraphNode, steps: readonly ModuleStep[]): readonly Source[] {
  const found = sourcesAmong(walk, node, steps, () => true);
  if (walk.carried === 'wait') return found;
  if (node.kind === 'local' && !node.needs.length && !walk.wiring.configuration)
    return [plainSource('hidden', node.id, undefined)];
  if (found.length || node.kind !== 'variable') return sureIfAlone(found);
  // The argument of the call may be `each.value`.
  const call = walk.wiring.graph.byId.get(`${node.module} (expand)`);
  return call ? unsureSources(sourcesAmong(walk, call, steps, isForEach)) : [];
}

function sourcesAlong(walk: Walk, node: GraphNode, use: Use, outer: readonly ModuleStep[]): readonly Source[] {
  if (node.kind === 'variable' && !node.module) return [plainSource('variable', node.id, use.span)];
  const steps = sharedSteps(outer, node);
  const place = printModule(steps);
  const once = (question: string, compute: () => readonly Source[]): readonly Source[] =>
    memoised(walk.memo, walk.known, `${place} ${node.id} ${question}`, [], compute);
  if (isResource(node))
    return once(JSON.stringify([use.key, use.attribute, use.span?.start]), () => instancesRead(walk, node, place, use));
  return sourcesThrough(
    once('', () => sourcesOfValue(walk, node, steps)),
    { node: node.id, span: use.span },
  );
}

type UseFilter = (use: Use, edge: Edge) => boolean;

function sourcesAmong(walk: Walk, node: GraphNode, steps: readonly ModuleStep[], counts: UseFilter): Source[] {
  const sourcesOfUse = (use: Use, edge: Edge): readonly Source[] => {
    if (!counts(use, edge)) return [];
    const sources = sourcesAlong(walk, edge.to, use, steps);
    // What changes may be another member than the one that is read.
    return use.isPart && walk.carried === 'value' ? unsureSources(sources) : sources;
  };
  return joinSources(node.needs.flatMap((edge) => usesAlong(walk, edge).map((use) => sourcesOfUse(use, edge))));
}

function createWalk(wiring: Wiring, instances: Instances, carried: Carried): Walk {
  return { wiring, instances, carried, memo: { running: [], depth: 0, fuel: Infinity }, known: new Map() };
}

function sourcesOfReader(walk: Walk, { resource, parsed }: PlannedInstance, counts: UseFilter): Source[] {
  const node = walk.wiring.graph.byId.get(resource);
  return node ? sourcesAmong(walk, node, parsed.module, counts) : [];
}

/** What the JSON form leaves out of a block leads to something that the state has among its dependencies. */
function changedDependencies(walk: Walk, { dependencies = [], parsed }: PlannedInstance): Source[] {
  const nodes = dependencies.flatMap((id) => walk.wiring.graph.byId.get(id) ?? []);
  const sources = nodes.flatMap((node) => sourcesAlong(walk, node, { role: 'argument' }, parsed.module));
  return sources.filter(({ kind }) => kind === 'change');
}

export function tracerOfLinks(wiring: Wiring, instances: Instances): ArgumentTracer {
  const walk = createWalk(wiring, instances, 'value');
  return (reader, name) => {
    const isTrigger = name === TRIGGERS;
    const own = sourcesOfReader(walk, reader, ({ role, argument }) =>
      isTrigger ? role === 'trigger' : argument === name,
    );
    // The value may have come by way of `each.value`.
    const iterated = isTrigger ? [] : sourcesOfReader(walk, reader, isForEach);
    const seen = [...own, ...iterated];
    const isHidden = seen.some(({ kind }) => kind === 'hidden') || (isTrigger && !own.length);
    // The JSON leaves out `dynamic` blocks, but the provider may as well have left a part of the block open.
    const isGuess = !wiring.configuration && !isHidden && isUnknownUnexplained(reader, name, seen);
    const possible = unsureSources([...iterated, ...(isHidden || isGuess ? changedDependencies(walk, reader) : [])]);
    const sources = joinSources([sureIfAlone(own), possible]);
    return sources.length ? { name, span: undefined, sources, hidesLiterals: true, isGuess } : undefined;
  };
}

/** What defers a lookup by being pending: a resource that it names, and all that `depends_on` leads to. */
export function waitTracer(wiring: Wiring, instances: Instances): (reader: PlannedInstance) => Source[] {
  const walk = createWalk(wiring, instances, 'wait');
  return (reader) => sourcesOfReader(walk, reader, ({ role }, { to }) => role !== 'argument' || isResource(to));
}
