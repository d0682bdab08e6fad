// Runs a log's steps again, each for as long as it took, with some waits left out or with another limit.
import type { Edge } from '../../parser/index.js';
import { createHeap } from './heap.js';
import { lengthOf, type Slot } from './schedule.js';
import type { Trace } from './trace.js';
import { keptWithout, type Wait } from './waits.js';

export interface Replay {
  readonly seconds: number;
  readonly slots: readonly Slot[];
  /** The most steps that ran at once. */
  readonly peak: number;
  /** By the index of a vertex: when it was over, and the last of its waits to be. */
  readonly ends: Float64Array;
  readonly lastWaits: readonly (Wait | undefined)[];
}

export type Replayer = (cut: ReadonlySet<Edge>, slots?: number) => Replay;

interface Follower {
  readonly from: number;
  readonly wait: Wait;
}

function replay(trace: Trace, followers: readonly Follower[][], cut: ReadonlySet<Edge>, limit: number): Replay {
  const { steps, lags, vertices } = trace;
  const isKept = keptWithout(cut);
  const pending = vertices.map(({ waits }) => waits.reduce((count, wait) => count + Number(isKept(wait)), 0));
  const ends = new Float64Array(vertices.length);
  const lastWaits = new Array<Wait | undefined>(vertices.length).fill(undefined);
  const lastSteps = vertices.map(({ index }) => (index < steps.length ? index : undefined));
  const readyAt = new Float64Array(steps.length);
  const slots = [...trace.slots];
  const lagging = createHeap((i) => readyAt[i] ?? 0);
  // Of the steps that are ready, the one that the log began first gets the next slot.
  const ready = createHeap((i) => i);
  const running = createHeap((i) => ends[i] ?? 0);
  const over: number[] = [];
  let [now, taken, peak] = [0, 0, 0];

  const releaserOf = (i: number): number | undefined => lastSteps[lastWaits[i]?.to.index ?? -1];
  const release = (i: number): void => {
    if (i < steps.length) {
      readyAt[i] = now + (lags[i] ?? 0);
      return lagging.push(i);
    }
    ends[i] = now;
    lastSteps[i] = releaserOf(i);
    over.push(i);
  };
  const passOn = (i: number): void => {
    for (const { from, wait } of followers[i] ?? []) {
      if (!isKept(wait)) continue;
      const last = lastWaits[from]?.to;
      if (!last || (ends[last.index] ?? 0) < now || last.lastEnd < wait.to.lastEnd) lastWaits[from] = wait;
      pending[from] = (pending[from] ?? 0) - 1;
      if (!pending[from]) release(from);
    }
  };
  const begin = (i: number): void => {
    const seconds = steps[i]?.seconds ?? 0;
    slots[i] = { start: now, seconds, releasedBy: releaserOf(i), held: now - (readyAt[i] ?? 0) };
    ends[i] = now + seconds;
    running.push(i);
    peak = Math.max(peak, ++taken);
  };
  const nextEnd = (): number => ends[running.peek() ?? -1] ?? Infinity;
  const nextReady = (): number => readyAt[lagging.peek() ?? -1] ?? Infinity;

  for (const { index } of vertices) if (!pending[index]) release(index);
  for (; now < Infinity; now = Math.min(nextEnd(), nextReady())) {
    for (; nextEnd() <= now; taken--) over.push(running.pop() ?? 0);
    for (let i = over.pop(); i !== undefined; i = over.pop()) passOn(i);
    while (nextReady() <= now) ready.push(lagging.pop() ?? 0);
    while (taken < limit && ready.peek() !== undefined) begin(ready.pop() ?? 0);
  }
  return { seconds: lengthOf(slots), slots, peak, ends, lastWaits };
}

/** By default a replay has the limit that the log had. */
export function replayerOf(trace: Trace): Replayer {
  const followers = trace.vertices.map((): Follower[] => []);
  for (const { index, waits } of trace.vertices)
    for (const wait of waits) followers[wait.to.index]?.push({ from: index, wait });
  return (cut, slots = trace.limit?.slots ?? Infinity) => replay(trace, followers, cut, slots);
}
