// The cheapest way to part two vertices of a network, by Dinic's method, without recursion.

export const SOURCE = 0;
export const SINK = 1;

/** Arcs come in pairs: the one at an odd place leads back along the one before it. */
export interface Network {
  readonly heads: number[];
  readonly capacities: number[];
  /** For each vertex, the arcs that start there. */
  readonly arcsFrom: number[][];
}

export const createNetwork = (): Network => ({ heads: [], capacities: [], arcsFrom: [[], []] });

export const addVertex = ({ arcsFrom }: Network): number => arcsFrom.push([]) - 1;

/** A cut costs `capacity` if it has `from` on the source's side and `to` on the other. Returns the arc. */
export function addArc({ heads, capacities, arcsFrom }: Network, from: number, to: number, capacity: number): number {
  const arc = heads.length;
  heads.push(to, from);
  capacities.push(capacity, 0);
  arcsFrom[from]?.push(arc);
  arcsFrom[to]?.push(arc + 1);
  return arc;
}

/** How many arcs with room left lead to each vertex from the source, counting from 1. Zero where none do. */
function levelsOf({ heads, arcsFrom }: Network, room: Float64Array): Int32Array {
  const levels = new Int32Array(arcsFrom.length);
  levels[SOURCE] = 1;
  const queue = [SOURCE];
  for (const vertex of queue) {
    for (const arc of arcsFrom[vertex] ?? []) {
      const head = heads[arc] ?? SOURCE;
      if (levels[head] || !room[arc]) continue;
      levels[head] = (levels[vertex] ?? 0) + 1;
      queue.push(head);
    }
  }
  return levels;
}

function send(room: Float64Array, path: readonly number[]): void {
  const flow = path.reduce((least, arc) => Math.min(least, room[arc] ?? 0), Infinity);
  for (const arc of path) {
    room[arc] = (room[arc] ?? 0) - flow;
    room[arc ^ 1] = (room[arc ^ 1] ?? 0) + flow;
  }
}

/** Fills every shortest path to the sink. */
function fill({ heads, arcsFrom }: Network, room: Float64Array, levels: Int32Array): void {
  const tried = new Int32Array(arcsFrom.length);
  const path: number[] = [];
  for (;;) {
    const vertex = heads[path.at(-1) ?? -1] ?? SOURCE;
    const arc = arcsFrom[vertex]?.[tried[vertex] ?? 0];
    if (vertex === SINK) {
      send(room, path);
      path.length = path.findIndex((each) => !room[each]);
    } else if (arc === undefined) {
      levels[vertex] = 0;
      if (path.pop() === undefined) return;
    } else if (room[arc] && levels[heads[arc] ?? SOURCE] === (levels[vertex] ?? 0) + 1) path.push(arc);
    else tried[vertex] = (tried[vertex] ?? 0) + 1;
  }
}

/** Whether a vertex is on the source's side. `changes` gives arcs other capacities. Every path must have a finite one. */
export function minCut(network: Network, changes: Iterable<readonly [number, number]>): (vertex: number) => boolean {
  const room = Float64Array.from(network.capacities);
  for (const [arc, capacity] of changes) room[arc] = capacity;
  let levels = levelsOf(network, room);
  while (levels[SINK]) {
    fill(network, room, levels);
    levels = levelsOf(network, room);
  }
  return (vertex) => !!levels[vertex];
}
