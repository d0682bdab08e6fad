import {
  addNode,
  connect,
  createGraph,
  shortestPath,
  strongComponents,
  type Edge,
  type Graph,
  type GraphNode,
  type Reference,
} from '../../parser/index.js';

export interface Cycle {
  /** The whole strong component. */
  readonly members: readonly string[];
  /** Empty for a cycle known only from error text. */
  readonly nodes: ReadonlySet<GraphNode>;
  /** A shortest loop. */
  readonly loop: readonly Edge[];
  readonly certain: boolean;
  /** Whether a pasted `Error: Cycle` names it. */
  readonly reported: boolean;
  /** `apply` when state and planned actions take part, which source cannot show. */
  readonly phase: 'config' | 'apply';
}

/** Edges looked at while searching one component. Past it, the shortest loop so far stands. */
const SEARCH_BUDGET = 1_000_000;

export function innerEdges(nodes: ReadonlySet<GraphNode>): Edge[] {
  return [...nodes].flatMap(({ needs }) => needs.filter(({ to }) => nodes.has(to)));
}

function cyclicComponents(nodes: readonly GraphNode[]): GraphNode[][] {
  return strongComponents(nodes)
    .filter((component) => component.length > 1 || component[0]?.needs.some(({ from, to }) => to === from))
    .map((component) => component.sort((a, b) => a.index - b.index));
}

function shortestLoop(component: readonly GraphNode[]): Edge[] {
  const members = new Set(component);
  let best: Edge[] | undefined;
  let work = 0;
  for (const start of component) {
    const follow = ({ from, to }: Edge): boolean => {
      work++;
      return members.has(to) && (from !== to || component.length === 1);
    };
    const loop = shortestPath(start, (node) => node === start, follow);
    if (loop && loop.length < (best?.length ?? Infinity)) best = loop;
    // Every loop through `start` has now been considered.
    members.delete(start);
    if ((best?.length ?? Infinity) <= 2 || work > SEARCH_BUDGET) break;
  }
  return best ?? [];
}

/**
 * A loop that holds whatever a missing module contains. Such a module's outputs surely wait for the call's `depends_on`,
 * `count` and `for_each`, and the module as a whole for its arguments; that an output waits for an argument is a guess.
 */
function provenLoop(nodes: ReadonlySet<GraphNode>): Edge[] | undefined {
  const proof = createGraph();
  const originals = new Map<Edge, Edge>();
  const twin = (node: GraphNode, side = ''): GraphNode => addNode(proof, node.id + side, node.kind, '');
  for (const edge of innerEdges(nodes)) {
    if (edge.unconfirmed) continue;
    const sites = edge.sites as readonly Reference[];
    const to = twin(edge.to, edge.to.missing && sites.every(({ output }) => output) ? ' outputs' : '');
    originals.set(connect(proof, twin(edge.from), to, edge.kind), edge);
    if (edge.from.missing && sites.some(({ role }) => role !== 'argument'))
      originals.set(connect(proof, twin(edge.from, ' outputs'), to, edge.kind), edge);
  }
  const [component] = cyclicComponents(proof.nodes);
  return component && shortestLoop(component).flatMap((edge) => originals.get(edge) ?? []);
}

/** A loop reads best from a resource. */
function startAtResource(loop: Edge[]): Edge[] {
  const first = Math.max(
    0,
    loop.findIndex(({ from }) => from.kind === 'resource'),
  );
  return [...loop.slice(first), ...loop.slice(0, first)];
}

export function findCycles(graph: Graph): Cycle[] {
  return cyclicComponents(graph.nodes)
    .sort((a, b) => (a[0]?.index ?? 0) - (b[0]?.index ?? 0))
    .map((component): Cycle => {
      const nodes = new Set(component);
      const isDoubtful = component.some(
        ({ missing, needs }) => missing === 'source' || needs.some(({ unconfirmed }) => unconfirmed),
      );
      const proven = isDoubtful ? provenLoop(nodes) : undefined;
      const members = component.map(({ id }) => id);
      // Terraform draws red edges only around a real cycle, so an unconfirmed edge puts the loop in doubt, not the cycle.
      const certain =
        !isDoubtful || !!proven || (component.length > 1 && !component.some(({ missing }) => missing === 'source'));
      return {
        members,
        nodes,
        loop: startAtResource(proven ?? shortestLoop(component)),
        certain,
        reported: false,
        phase: phaseOf(members),
      };
    })
    .sort((a, b) => Number(b.certain) - Number(a.certain));
}

export function phaseOf(members: readonly string[]): Cycle['phase'] {
  return members.some((id) => /\((destroy|deposed|orphan|forget|prepare state|clean up state)[^()]*\)$/.test(id))
    ? 'apply'
    : 'config';
}
