// What each entry of a `depends_on` added to a run.
import { dependsOnEntries, type Edge, type Graph } from '../../parser/index.js';
import type { Replay, Replayer } from './replay.js';
import { criticalPathOf } from './schedule.js';
import type { Trace } from './trace.js';
import { keptWithout, type Vertex, type Wait } from './waits.js';

/** Each replay goes through the whole run, so a long one gets fewer. */
const VERTICES_REPLAYED = 150_000;
const FEWEST_REPLAYS = 3;
const MOST_REPLAYS = 25;

/** The edges of one line, in all the calls of its module. */
type Entry = readonly Edge[];

export interface Price {
  /** Of the entry's edges, the one that held its step longest. */
  readonly edge: Edge;
  readonly edges: Entry;
  readonly seconds: number;
}

export interface Prices {
  /** Most seconds first. */
  readonly priced: readonly Price[];
  /** The entries that may have added time, and were not replayed. */
  readonly unpriced: readonly Entry[];
}

/** For how long an entry was all that something still waited for. */
interface Hold {
  readonly edge: Edge;
  readonly seconds: number;
  readonly isCritical: boolean;
}

function entriesIn(graph: Graph): Map<Edge, Entry> {
  const written = dependsOnEntries(graph).filter((edges) => edges.some(({ sites }) => sites.length));
  return new Map(written.flatMap((edges) => edges.map((edge) => [edge, edges] as const)));
}

/** The steps, and the joins that one of them waits for. */
function usedVertices({ steps, vertices }: Trace, isKept: (wait: Wait) => boolean): Set<Vertex> {
  const used = new Set(vertices.slice(0, steps.length));
  for (const { waits } of used) for (const wait of waits) if (isKept(wait)) used.add(wait.to);
  return used;
}

function criticalWaits({ steps }: Trace, { slots, lastWaits }: Replay): Set<Wait> {
  const critical = new Set<Wait>();
  const last = criticalPathOf(steps, slots).at(-1);
  for (let wait = lastWaits[last ?? -1]; wait; wait = lastWaits[wait.to.index]) critical.add(wait);
  return critical;
}

const longestFirst = (a: Hold, b: Hold): number => Number(b.isCritical) - Number(a.isCritical) || b.seconds - a.seconds;

function holdsIn(trace: Trace, graph: Graph, base: Replay, cut: ReadonlySet<Edge>): Map<Entry, Hold> {
  const entries = entriesIn(graph);
  const critical = criticalWaits(trace, base);
  const isKept = keptWithout(cut);
  const entryOf = (wait: Wait | undefined): Entry | undefined => wait?.edge && entries.get(wait.edge);
  const endOf = ({ to }: Wait): number => base.ends[to.index] ?? 0;
  const holds = new Map<Entry, Hold>();
  for (const vertex of usedVertices(trace, isKept)) {
    const waits = vertex.waits.filter(isKept);
    const last = base.lastWaits[vertex.index];
    const others = waits.filter((wait) => entryOf(wait) !== entryOf(last));
    const otherwise = others.reduce((most, wait) => Math.max(most, endOf(wait)), 0);
    for (const wait of waits) {
      const entry = entryOf(wait);
      if (!entry || !wait.edge) continue;
      const seconds = wait === last ? endOf(wait) - otherwise : 0;
      const hold = { edge: wait.edge, seconds, isCritical: seconds > 0 && critical.has(wait) };
      const known = holds.get(entry);
      if (!known || longestFirst(hold, known) < 0) holds.set(entry, hold);
    }
  }
  return holds;
}

/** Of the entries that lie between two steps of the run. `base` is the replay without the edges in `cut`. */
export function pricesOf(trace: Trace, graph: Graph, replay: Replayer, base: Replay, cut: ReadonlySet<Edge>): Prices {
  const holds = [...holdsIn(trace, graph, base, cut)].sort(([, a], [, b]) => longestFirst(a, b));
  // Unless steps compete for slots, only an entry on the critical path can shorten the run.
  const isLimited = base.slots.some(({ held }) => held > 0);
  const priced: Price[] = [];
  const unpriced: Entry[] = [];
  const affordable = Math.floor(VERTICES_REPLAYED / trace.vertices.length);
  let replays = Math.max(FEWEST_REPLAYS, Math.min(MOST_REPLAYS, affordable));
  for (const [edges, { edge, seconds, isCritical }] of holds) {
    if (!isCritical && !(isLimited && seconds > 0)) priced.push({ edge, edges, seconds: 0 });
    else if (replays-- <= 0) unpriced.push(edges);
    else priced.push({ edge, edges, seconds: Math.max(0, base.seconds - replay(new Set([...cut, ...edges])).seconds) });
  }
  return { priced: priced.sort((a, b) => b.seconds - a.seconds), unpriced };
}
