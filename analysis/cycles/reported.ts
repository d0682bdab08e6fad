import {
  declarationOf,
  nodesOfKind,
  parseAddress,
  printAddress,
  remark,
  roleOf,
  withShortProvider,
  type Diagnostic,
  type Edge,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { certainCycleAmong, innerEdges, phaseOf, type Cycle } from './find.js';
import { loopAllowedBy } from './reported-loop.js';

/** What error text and source agree on: no instance key, suffix or registry host. */
const objectOf = (id: string): string => printAddress(withShortProvider(declarationOf(parseAddress(id))));

/** The share of an error's members that are among some nodes, from 0 to 1. */
export function shareAmong(members: readonly string[], nodes: readonly GraphNode[]): number {
  const known = new Set(nodes.map(({ id }) => objectOf(id)));
  return members.filter((member) => known.has(objectOf(member))).length / members.length;
}

/** What the input may hold that its graph does not show. */
export interface Sight {
  /** Whether edges between the nodes that are drawn may be missing. */
  readonly lacksEdges: boolean;
  /** The graph with the edges that only other values of the variables would bring. */
  readonly latentGraph: () => Graph | undefined;
}

/** One component of an error, set against a graph. */
interface Reported {
  readonly members: readonly string[];
  /** Its objects. An opaque module stands for those inside it. */
  readonly named: ReadonlySet<string>;
  /** The objects that the graph lacks. */
  readonly strangers: readonly string[];
}

function setAgainst(graph: Graph, members: readonly string[]): Reported {
  const known = new Set(graph.nodes.map(({ id }) => objectOf(id)));
  const opaque = nodesOfKind(graph, 'module').filter(({ missing }) => missing);
  const ownerOf = (object: string): string => opaque.find(({ id }) => object.startsWith(`${id}.`))?.id ?? object;
  const named = new Set(members.map(objectOf).map(ownerOf));
  const strangers = [...named].filter((object) => !known.has(object) && parseAddress(object).kind !== 'other');
  return { members, named, strangers };
}

const namedAmong = (nodes: Iterable<GraphNode>, { named }: Reported): GraphNode[] =>
  [...nodes].filter(({ id }) => named.has(objectOf(id)));

/** The cycle that the error is about, and what to show in its place. */
function matchOf(found: readonly Cycle[], error: Reported): [Cycle, Cycle] | undefined {
  const [match] = found
    .filter(({ phase }) => phase === 'apply' || phaseOf(error.members) === 'config')
    .map((cycle) => ({ cycle, shared: namedAmong(cycle.nodes, error) }))
    .filter(({ shared }) => shared.length)
    .sort((a, b) => b.shared.length - a.shared.length);
  if (!match) return undefined;
  const { cycle, shared } = match;
  const isInDoubt = !cycle.certain || [...cycle.nodes].some(({ missing }) => missing === 'source');
  if (!isInDoubt || error.strangers.length) return [cycle, cycle];
  const shown = loopAllowedBy(error.members, shared) ?? (cycle.certain ? cycle : undefined);
  return shown && [cycle, shown];
}

/** Whether the error's loop could be there although the graph lacks it. */
function isOutOfSight(graph: Graph, error: Reported, { lacksEdges, latentGraph }: Sight): boolean {
  if (lacksEdges || !graph.nodes.length || phaseOf(error.members) === 'apply') return true;
  if (namedAmong(graph.nodes, error).some(({ missing }) => missing)) return true;
  if (error.members.some((id) => roleOf(id) === 'other')) return true;
  const latent = namedAmong(latentGraph()?.nodes ?? [], error);
  const loop = certainCycleAmong(latent);
  return !!loop && loop.members.length >= new Set(latent.map(({ id }) => objectOf(id))).size;
}

function whyNotFound({ members, strangers }: Reported): string {
  return strangers.length
    ? `The error does not match this source, which has no ${listed(strangers)}. It comes from another root, or from files that are not here.`
    : `The error names a cycle through \`${members[0] ?? ''}\` that this source does not have. It is fixed here, or it comes from another root.`;
}

/**
 * Joins pasted `Error: Cycle` components to the cycles of the graph. One that the graph has comes first. One that the
 * graph cannot show stands by itself, with members and no loop.
 */
export function withReportedCycles(
  graph: Graph,
  found: readonly Cycle[],
  components: readonly (readonly string[])[],
  sight: Sight,
): { cycles: readonly Cycle[]; diagnostics: Diagnostic[] } {
  const notes: string[] = [];
  const matched = new Map<Cycle, Cycle>();
  const standalone: Cycle[] = [];
  for (const members of components) {
    const error = setAgainst(graph, members);
    const [cycle, shown] = matchOf(found, error) ?? [];
    if (cycle && shown) {
      matched.set(cycle, { ...shown, reported: true });
      const partly = `The error matches only in part: this source has no ${listed(error.strangers)}. It may come from another version of the source.`;
      if (error.strangers.length) notes.push(partly);
    } else if (isOutOfSight(graph, error, sight)) {
      standalone.push({ members, nodes: new Set(), loop: [], certain: true, reported: true, phase: phaseOf(members) });
    } else notes.push(whyNotFound(error));
  }
  return {
    cycles: [...matched.values(), ...standalone, ...found.filter((cycle) => !matched.has(cycle))],
    diagnostics: notes.map((message) => remark('note', message)),
  };
}

/** The waits that the source writes between the members of a cycle that only an error tells of. A `depends_on` is the easiest to do without, so it comes first. */
export function writtenAmong(graph: Graph, { members }: Cycle): Edge[] {
  const nodes = new Set(namedAmong(graph.nodes, setAgainst(graph, members)));
  const written = innerEdges(nodes).filter(({ sites }) => sites.length);
  return written.sort((a, b) => Number(b.kind === 'explicit') - Number(a.kind === 'explicit'));
}
