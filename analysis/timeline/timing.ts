import type { Edge, Graph, PrintedRun } from '../../parser/index.js';
import { LEAST_DELAY } from './limit.js';
import { pricesOf, type Prices } from './prices.js';
import { replayerOf, type Replay, type Replayer } from './replay.js';
import { criticalPathOf, lengthOf, type Slot } from './schedule.js';
import { traceOf, type Trace } from './trace.js';

/** More than this at once is no advice to give, since clouds limit requests too. */
const MOST_SLOTS_ADVISED = 50;

export interface Timing extends Prices {
  readonly trace: Trace;
  readonly actualSeconds: number;
  /** These three are of the log, or of its replay where edges are cut. */
  readonly seconds: number;
  readonly slots: readonly Slot[];
  readonly criticalPath: readonly number[];
  /** The critical path that the run would have without any limit on parallelism. */
  readonly longestChain: { readonly steps: readonly number[]; readonly seconds: number };
  /** Where the limit on parallelism held a step: a higher one, and how long the run would take with it. */
  readonly raised?: { readonly slots: number; readonly seconds: number } | undefined;
}

function withHigherLimit({ limit }: Trace, replay: Replayer, cut: ReadonlySet<Edge>): Replay {
  return replay(cut, Math.max(MOST_SLOTS_ADVISED, 2 * (limit?.slots ?? 0)));
}

/** Where the time of a run went. `cut` holds the edges of `graph` that a what-if leaves out. */
export function timingOf(run: PrintedRun, graph: Graph | undefined, cut: ReadonlySet<Edge>): Timing {
  const trace = traceOf(run, graph);
  const replay = replayerOf(trace);
  const actualSeconds = lengthOf(trace.slots);
  const whole = replay(new Set());
  // A replay is a little off the log, whose seconds are whole. So that the two compare, it is stretched to fit.
  const fitted = (seconds: number): number => (whole.seconds ? (seconds * actualSeconds) / whole.seconds : seconds);
  const fit = (slot: Slot): Slot => ({
    ...slot,
    start: fitted(slot.start),
    seconds: fitted(slot.seconds),
    held: fitted(slot.held),
  });

  const base = cut.size ? replay(cut) : whole;
  const isChanged = base.slots.some(({ start }, i) => start !== whole.slots[i]?.start);
  const slots = isChanged ? base.slots.map(fit) : trace.slots;
  const { priced, unpriced } = graph ? pricesOf(trace, graph, replay, base, cut) : { priced: [], unpriced: [] };
  const raised = slots.some(({ held }) => held >= LEAST_DELAY) ? withHigherLimit(trace, replay, cut) : undefined;
  const unlimited = raised && replay(cut, Infinity);
  const seconds = lengthOf(slots);
  const criticalPath = criticalPathOf(trace.steps, isChanged ? base.slots : slots);
  return {
    trace,
    actualSeconds,
    seconds,
    slots,
    criticalPath,
    longestChain: unlimited
      ? { steps: criticalPathOf(trace.steps, unlimited.slots), seconds: fitted(unlimited.seconds) }
      : { steps: criticalPath, seconds },
    priced: priced.map((price) => ({ ...price, seconds: fitted(price.seconds) })),
    unpriced,
    raised: raised && { slots: raised.peak, seconds: fitted(raised.seconds) },
  };
}
