// What each step of a log waited for, as far as the source shows it.
import {
  addToGroup,
  strongComponents,
  type Edge,
  type Graph,
  type GraphNode,
  type PrintedStep,
} from '../../parser/index.js';
import { countBelow } from './load.js';

export interface Wait {
  readonly to: Vertex;
  /** The edge of the source that it comes from, if any. */
  readonly edge?: Edge | undefined;
}

/** A step, or a join, which is over when all that it waits for is. Joins keep the waits as few as the edges. */
export interface Vertex {
  readonly index: number;
  readonly waits: Wait[];
  /** The places in the log where the first and the last of its steps ended. Infinite for one that never did. */
  readonly firstEnd: number;
  readonly lastEnd: number;
  /** The index of the step that ended at `lastEnd`. */
  readonly lastStep: number;
  /** Set on the join of one block's instances, whose waits are in the order of their ends. */
  readonly isBlock?: boolean;
}

/** For each node, the join of the steps that lie behind it. */
type Behind = ReadonlyMap<GraphNode, Vertex>;

/** How far a wait that the log breaks is searched for the parts that it keeps. */
const MOST_SEARCHED = 64;

const byEnd = (a: Vertex, b: Vertex): number => (a.lastEnd === b.lastEnd ? 0 : a.lastEnd - b.lastEnd);

function addJoin(vertices: Vertex[], waits: Wait[], isBlock = false): Vertex | undefined {
  let last = waits[0]?.to;
  if (!last) return undefined;
  let firstEnd = Infinity;
  for (const { to } of waits) {
    firstEnd = Math.min(firstEnd, to.firstEnd);
    if (to.lastEnd > last.lastEnd) last = to;
  }
  const join = { index: vertices.length, waits, firstEnd, lastEnd: last.lastEnd, lastStep: last.lastStep, isBlock };
  vertices.push(join);
  return join;
}

/** `sorted` has each node after those that `direction` leads to. An edge that closes a loop is passed over. */
function joinAlong(
  vertices: Vertex[],
  sorted: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  blocks: Behind,
): Behind {
  const behind = new Map<GraphNode, Vertex>();
  if (!blocks.size) return behind;
  const done = new Map<GraphNode, Vertex>();
  for (const node of sorted) {
    const waits: Wait[] = [];
    for (const edge of node[direction]) {
      const to = done.get(direction === 'needs' ? edge.to : edge.from);
      if (to) waits.push({ to, edge });
    }
    const ready = addJoin(vertices, waits);
    const own = blocks.get(node);
    const whole = ready && own ? addJoin(vertices, [{ to: own }, { to: ready }]) : (ready ?? own);
    if (ready) behind.set(node, ready);
    if (whole) done.set(node, whole);
  }
  return behind;
}

function lastEndedBefore(waits: readonly Wait[], place: number): Wait[] {
  const ended = countBelow(waits.length, (i) => waits[i]?.to.lastEnd ?? Infinity, place);
  return waits.slice(Math.max(0, ended - 1), ended);
}

/** The log wins: of a join that was not over when a step began, the step waited only for the parts that were. */
function keptBy(join: Vertex | undefined, began: number): Wait[] {
  const kept: Wait[] = [];
  const open: Wait[] = join ? [{ to: join }] : [];
  for (const wait of open) {
    const { to, edge } = wait;
    if (to.firstEnd > began) continue;
    if (to.lastEnd < began) {
      kept.push(wait);
      continue;
    }
    const parts = to.isBlock ? lastEndedBefore(to.waits, began) : to.waits;
    for (const part of parts.slice(0, Math.max(0, MOST_SEARCHED - open.length))) {
      const isTelling = part.edge?.kind === 'explicit' && edge?.kind !== 'explicit';
      open.push({ to: part.to, edge: isTelling ? part.edge : (edge ?? part.edge) });
    }
  }
  return kept;
}

function joinBlocks(
  vertices: Vertex[],
  nodes: readonly (GraphNode | undefined)[],
  isWanted: (step: number) => boolean,
): Behind {
  const instances = new Map<GraphNode, Vertex[]>();
  nodes.forEach((node, i) => {
    const vertex = vertices[i];
    if (node && vertex && isWanted(i)) addToGroup(instances, node, vertex);
  });
  const blocks = new Map<GraphNode, Vertex>();
  for (const [node, members] of instances) {
    const waits = members.sort(byEnd).map((to) => ({ to }));
    const join = addJoin(vertices, waits, true);
    if (join) blocks.set(node, join);
  }
  return blocks;
}

function followGraph(
  vertices: Vertex[],
  graph: Graph,
  steps: readonly PrintedStep[],
  nodes: readonly (GraphNode | undefined)[],
): void {
  const sorted = strongComponents(graph.nodes).flat();
  const reversed = sorted.toReversed();
  const creates = joinBlocks(vertices, nodes, (i) => steps[i]?.action !== 'delete');
  const destroys = joinBlocks(vertices, nodes, (i) => steps[i]?.action === 'delete');
  const dependentsDestroyed = joinAlong(vertices, reversed, 'neededBy', destroys);
  const ofCreate = [joinAlong(vertices, sorted, 'needs', creates)];
  const ofDestroy = [dependentsDestroyed];
  if (creates.size && destroys.size) {
    // A create also waits for the destroys on either side of it. `create_before_destroy` turns that round.
    ofCreate.push(dependentsDestroyed, joinAlong(vertices, sorted, 'needs', destroys));
    ofDestroy.push(joinAlong(vertices, reversed, 'neededBy', creates));
  }
  steps.forEach(({ action, began }, i) => {
    const node = nodes[i];
    if (!node) return;
    for (const behind of action === 'delete' ? ofDestroy : ofCreate)
      vertices[i]?.waits.push(...keptBy(behind.get(node), began));
  });
}

/** The steps come first, at their own indexes. Each waits only for what had ended when it began, so there is no loop. */
export function waitsOf(
  steps: readonly PrintedStep[],
  graph: Graph | undefined,
  nodes: readonly (GraphNode | undefined)[],
): Vertex[] {
  const vertices = steps.map(({ ended, outcome }, index): Vertex => {
    const end = outcome === 'done' ? (ended ?? Infinity) : Infinity;
    return { index, waits: [], firstEnd: end, lastEnd: end, lastStep: index };
  });
  const earlierHalves = new Map<string, Vertex>();
  steps.forEach(({ address, began }, i) => {
    const [vertex, half] = [vertices[i], earlierHalves.get(address)];
    if (half && half.lastEnd < began) vertex?.waits.push({ to: half });
    if (vertex) earlierHalves.set(address, vertex);
  });
  if (graph) followGraph(vertices, graph, steps, nodes);
  return vertices;
}

/** The test of whether a wait is left once the edges in `cut` are gone. */
export const keptWithout =
  (cut: ReadonlySet<Edge>) =>
  ({ edge }: Wait): boolean =>
    !edge || !cut.has(edge);
