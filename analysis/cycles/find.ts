import {
  addNode,
  connect,
  createGraph,
  idsOf,
  isApplyRole,
  nodesBehindLoops,
  referencesOf,
  roleOf,
  shortestPath,
  strongComponents,
  type Edge,
  type EdgeFilter,
  type Graph,
  type GraphNode,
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

const isSelfLoop = ({ from, to }: Edge): boolean => to === from;

function cyclicComponents(nodes: readonly GraphNode[], follow?: EdgeFilter): GraphNode[][] {
  const isFollowedSelfLoop = (edge: Edge): boolean => isSelfLoop(edge) && (follow?.(edge) ?? true);
  return strongComponents(nodes, follow)
    .filter((component) => component.length > 1 || component[0]?.needs.some(isFollowedSelfLoop))
    .map((component) => component.sort((a, b) => a.index - b.index));
}

function shortestLoop(component: readonly GraphNode[], isAllowed?: EdgeFilter): Edge[] {
  const members = new Set(component);
  let best: Edge[] | undefined;
  let work = 0;
  for (const start of component) {
    const follow = (edge: Edge): boolean => {
      work++;
      return members.has(edge.to) && (edge.from !== edge.to || component.length === 1) && (isAllowed?.(edge) ?? true);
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
    const sites = referencesOf(edge);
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
  return cyclicComponents(nodesBehindLoops(graph))
    .sort((a, b) => (a[0]?.index ?? 0) - (b[0]?.index ?? 0))
    .map((component): Cycle => {
      const nodes = new Set(component);
      const isDoubtful = component.some(
        ({ missing, needs }) => missing === 'source' || needs.some(({ unconfirmed }) => unconfirmed),
      );
      const proven = isDoubtful ? provenLoop(nodes) : undefined;
      const members = idsOf(component);
      // Terraform draws red edges only around a real cycle, so an unconfirmed edge puts the loop in doubt, not the cycle.
      const isDrawnRed = isDoubtful && innerEdges(nodes).every(({ cause }) => cause.kind === 'drawn');
      const certain = !isDoubtful || !!proven || isDrawnRed;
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

/** The cycle that is left among some nodes and edges, for one who knows that those are real. */
export function certainCycleAmong(nodes: readonly GraphNode[], follow?: EdgeFilter): Cycle | undefined {
  const [component] = cyclicComponents(nodes, follow);
  if (!component) return undefined;
  const members = idsOf(component);
  const loop = startAtResource(shortestLoop(component, follow));
  return { members, nodes: new Set(component), loop, certain: true, reported: false, phase: phaseOf(members) };
}

/** Short loops of a knot that share no node, each as a cycle of its own. */
export function disjointLoops(cycle: Cycle): Cycle[] {
  const free = new Set(cycle.nodes);
  const loops: Cycle[] = [];
  let work = 0;
  const follow = ({ to }: Edge): boolean => ++work < SEARCH_BUDGET && free.has(to);
  for (const start of free) {
    const loop = shortestPath(start, (node) => node === start, follow) ?? [];
    const nodes = new Set(loop.map(({ from }) => from));
    for (const node of [start, ...nodes]) free.delete(node);
    if (loop.length) loops.push({ ...cycle, nodes, loop, members: [...nodes].map(({ id }) => id) });
  }
  return loops;
}

export const isBetweenRoots = ({ loop }: Cycle): boolean => loop[0]?.from.kind === 'root';

/** A loop of reads of state is the finding `state-cycle`: each root's own plan may well succeed. */
export function isBetweenStates({ loop }: Cycle): boolean {
  return loop.some(({ cause }) => cause.kind === 'remote-state');
}

/** Between roots, a loop of Terragrunt units goes before a loop of states through the same roots. */
export function findRootCycles(graph: Graph): Cycle[] {
  return findCycles(graph).map((cycle) => {
    const ofUnits = certainCycleAmong(
      [...cycle.nodes],
      ({ cause, unconfirmed }) => cause.kind === 'unit' && !unconfirmed,
    );
    return ofUnits ?? { ...cycle, certain: !cycle.loop.some(({ unconfirmed }) => unconfirmed) };
  });
}

/** In a plan's graph every cycle is one of the apply, whatever its members are called. */
export function findApplyCycles(graph: Graph): Cycle[] {
  return findCycles(graph).map((cycle) => ({ ...cycle, phase: 'apply' }));
}

/** Each cycle is certain if it shares a member with one of `proof`, and else only possible. */
export function confirmedBy(proof: readonly Cycle[], cycles: readonly Cycle[]): Cycle[] {
  const proven = new Set(proof.flatMap(({ members }) => members));
  return cycles.map((cycle) => ({ ...cycle, certain: cycle.members.some((id) => proven.has(id)) }));
}

export function phaseOf(members: readonly string[]): Cycle['phase'] {
  return members.some((id) => isApplyRole(roleOf(id))) ? 'apply' : 'config';
}
