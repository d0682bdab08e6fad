import {
  declarationOf,
  hasType,
  isApplyRole,
  isWithinModule,
  parseAddress,
  printAddress,
  shortestPath,
  withoutInstanceKeys,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';
import type { Analysis } from '../diagnosis/index.js';
import { writtenName } from './labels.js';
import type { Facts } from './states.js';
import type { Focus, ExcerptKind, ViewOptions } from './view.js';

export const WHOLE_GRAPH = 'The whole graph';
export const MOST_LOOP_NODES = 40;
const MOST_CHAIN_NODES = 60;
/** Each way. */
const MOST_NEIGHBOURS = 2;
const SHORT_LOOP = 4;
/** With less room than this, a loop is drawn without its neighbours. */
const ROOM_FOR_NEIGHBOURS = 12;
/** The share of the room that prominent nodes may take. */
const PROMINENT_SHARE = 0.3;
const FOCUS_TITLES = { needs: 'Dependencies of', neededBy: 'Dependents of', both: 'Around' };

/** The part of the graph that answers a question. */
export interface Excerpt {
  readonly kind: ExcerptKind;
  readonly title: string;
  /** Undefined for all. */
  readonly nodes?: ReadonlySet<GraphNode>;
  /** Those that must be seen; in order, along a loop or a chain. */
  readonly core: readonly GraphNode[];
  /** Those that no fold should hide, unless a filter does. */
  readonly prominent?: readonly GraphNode[];
  /** Those that are folded first. */
  readonly aside?: ReadonlySet<GraphNode>;
}

type IsShown = (node: GraphNode) => boolean;

/** A long loop fills the picture by itself. So does an apply's, and a module's border has all of the module for neighbours. */
export const standsAlone = (loop: readonly GraphNode[]): boolean =>
  loop.length > SHORT_LOOP ||
  loop.some(({ role }) => isApplyRole(role)) ||
  loop.some(({ kind, missing }) => kind === 'module' && !missing);

/** Resources, data sources and providers that are configured from one. The rest only passes values on. */
export function isObject(node: GraphNode): boolean {
  const { kind, missing, role } = node;
  if (role === 'close') return false;
  if (kind === 'provider')
    return !!shortestPath(
      node,
      (other) => hasType(other.kind) || other.missing === 'source',
      (edge) => edge.kind !== 'structure',
    );
  return kind === 'module' ? !!missing : !isValue({ kind });
}

export function isValue({ kind }: Pick<GraphNode, 'kind'>): boolean {
  return kind === 'variable' || kind === 'local' || kind === 'output' || kind === 'check';
}

/** Printed text names instances and their destroys, and in the source's graph their block stands for those. */
export function nodeNamed({ byId }: Graph, id: string): GraphNode | undefined {
  return byId.get(id) ?? byId.get(printAddress(declarationOf(parseAddress(id))));
}

export const nodesNamed = (graph: Graph, ids: readonly string[] = []): GraphNode[] => [
  ...new Set(ids.flatMap((id) => nodeNamed(graph, id) ?? [])),
];

/** The nodes within `depth` steps, where only a step onto a shown node counts. */
function within(
  starts: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  depth: number,
  isShown: IsShown,
  most = Infinity,
): Set<GraphNode> {
  const seen = new Set(starts);
  let [level, count] = [starts, 0];
  for (let step = 0; step < depth && level.length; step++) {
    const [passing, next] = [[...level], [] as GraphNode[]];
    for (const node of passing) {
      for (const edge of node[direction]) {
        const other = direction === 'needs' ? edge.to : edge.from;
        if (seen.has(other) || (isShown(other) && count++ >= most)) continue;
        seen.add(other);
        (isShown(other) ? next : passing).push(other);
      }
    }
    level = next;
  }
  return seen;
}

function around(
  starts: readonly GraphNode[],
  { direction, depth }: Omit<Focus, 'id'>,
  isShown: IsShown,
  most?: number,
): Set<GraphNode> {
  return new Set(
    (direction === 'both' ? (['needs', 'neededBy'] as const) : [direction]).flatMap((way) => [
      ...within(starts, way, depth, isShown, most),
    ]),
  );
}

function chainExcerpt(graph: Graph, { chain }: ViewOptions): Excerpt | undefined {
  const all = nodesNamed(graph, chain?.ids);
  if (!chain || !all.length) return undefined;
  if (chain.branches) return { kind: 'impact', title: chain.title, nodes: new Set(all), core: all.slice(0, 1) };
  const core = all.slice(0, MOST_CHAIN_NODES);
  const title = core.length < all.length ? `${chain.title} (the first ${core.length} of ${all.length})` : chain.title;
  return { kind: 'chain', title, nodes: new Set(core), core };
}

function focusExcerpt(graph: Graph, { focus }: ViewOptions, isShown: IsShown): Excerpt | undefined {
  if (!focus) return undefined;
  const core = nodesNamed(graph, [focus.id]);
  const starts = core.length ? core : graph.nodes.filter(({ module }) => isWithinModule(module, focus.id));
  const title = `${FOCUS_TITLES[focus.direction]} \`${writtenName(focus.id)}\``;
  return starts.length ? { kind: 'focus', title, nodes: around(starts, focus, isShown), core } : undefined;
}

/** A node with its nearest neighbours. */
export const neighbourhoodOf = (node: GraphNode, isShown: IsShown): Set<GraphNode> =>
  around([node], { direction: 'both', depth: 1 }, isShown, MOST_NEIGHBOURS + 1);

const ifFew = (nodes: readonly GraphNode[], { room = 0 }: ViewOptions): readonly GraphNode[] =>
  nodes.length <= PROMINENT_SHARE * room ? nodes : [];

/** What the scenario replaces or changes by the user's choice. */
const chosenIn = (graph: Graph, { impact }: Facts): GraphNode[] =>
  nodesNamed(graph, impact && [...impact.replace, ...impact.change].map(withoutInstanceKeys));

function impactExcerpt(graph: Graph, facts: Facts, options: ViewOptions): Excerpt | undefined {
  const effects = facts.impact?.effects ?? [];
  if (!effects.length) return undefined;
  const nodesOf = (some: typeof effects): GraphNode[] =>
    nodesNamed(
      graph,
      some.map(({ id }) => withoutInstanceKeys(id)),
    );
  const providers = nodesNamed(
    graph,
    effects.flatMap(({ provider }) => provider ?? []),
  );
  return {
    kind: 'impact',
    title: 'What the change reaches',
    nodes: new Set([...nodesOf(effects), ...providers]),
    core: chosenIn(graph, facts),
    prominent: ifFew(nodesOf(effects.filter(({ effect }) => effect === 'replaced')), options),
    aside: new Set(nodesOf(effects.filter(({ effect }) => effect === 'waits'))),
  };
}

/** It keeps in sight what the picture opened on. */
function wholeExcerpt({ graph, cycles, subject }: Analysis, facts: Facts, options: ViewOptions): Excerpt {
  const loopsOf = (some: typeof cycles): GraphNode[] => some.flatMap(({ loop }) => loop.map(({ from }) => from));
  const looped = [loopsOf(cycles), loopsOf(cycles.slice(0, 1))].find((nodes) => ifFew(nodes, options).length) ?? [];
  const prominent = [...ifFew(chosenIn(graph, facts), options), ...looped];
  const title = subject.applied ? 'What the apply does, and in which order' : WHOLE_GRAPH;
  return { kind: 'whole', title, core: [], prominent };
}

function loopExcerpt({ graph, cycles }: Analysis, options: ViewOptions, isShown: IsShown): Excerpt | undefined {
  const loop = cycles[options.cycle ?? -1]?.loop ?? [];
  const core = options.around
    ? nodesNamed(graph, options.around)
    : loop.slice(0, MOST_LOOP_NODES).map(({ from }) => from);
  if (!core.length) return undefined;
  const isAlone = standsAlone(core) || (options.room ?? Infinity) < ROOM_FOR_NEIGHBOURS;
  const nodes = around(core, { direction: 'both', depth: 1 }, isShown, isAlone ? 0 : MOST_NEIGHBOURS);
  const name =
    cycles.length > 1 && options.cycle !== undefined ? `Cycle ${options.cycle + 1} of ${cycles.length}` : 'The loop';
  const title = loop.length > MOST_LOOP_NODES ? `${name} (the first ${MOST_LOOP_NODES} of ${loop.length} steps)` : name;
  return { kind: 'loop', title, nodes, core };
}

/** The most particular question that the options ask and the graph can answer. */
export function excerptOf(analysis: Analysis, facts: Facts, options: ViewOptions, isShown: IsShown): Excerpt {
  const { graph } = analysis;
  return (
    chainExcerpt(graph, options) ??
    focusExcerpt(graph, options, isShown) ??
    (options.impact ? impactExcerpt(graph, facts, options) : undefined) ??
    loopExcerpt(analysis, options, isShown) ??
    wholeExcerpt(analysis, facts, options)
  );
}
