// Why each step of a log began when it did.
import {
  remembered,
  withoutInstanceKeys,
  type Graph,
  type GraphNode,
  type PrintedRun,
  type PrintedStep,
} from '../../parser/index.js';
import { isSpentAtPeak, LEAST_DELAY, limitOf, type Delay, type Limit } from './limit.js';
import { endOf, loadOf, type Load } from './load.js';
import { nodeOfInstance } from './nodes.js';
import type { Slot } from './schedule.js';
import { waitsOf, type Vertex } from './waits.js';

/** What whole seconds, and a provider's start, can add to the time between a step's end and the next one's start. */
const SLACK = 1.5;

export interface Trace {
  readonly steps: readonly PrintedStep[];
  /** These lists go by the index of a step. */
  readonly nodes: readonly (GraphNode | undefined)[];
  readonly slots: readonly Slot[];
  /** The seconds between its release and its start that nothing explains. */
  readonly lags: readonly number[];
  readonly vertices: readonly Vertex[];
  readonly limit: Limit | undefined;
  /** For how long every slot was taken. */
  readonly secondsFull: number;
}

interface Tracing {
  readonly steps: readonly PrintedStep[];
  readonly nodes: readonly (GraphNode | undefined)[];
  readonly vertices: readonly Vertex[];
  readonly load: Load;
  /** For each step, the first with the same action on the same block. */
  readonly firsts: readonly number[];
}

const isInSource = ({ nodes }: Tracing, i: number): boolean => !!nodes[i] && !nodes[i].missing;

function releaserOf({ vertices }: Tracing, i: number): number | undefined {
  let last: Vertex | undefined;
  for (const { to } of vertices[i]?.waits ?? []) if (!last || to.lastEnd > last.lastEnd) last = to;
  return last?.lastStep;
}

function timeOfEnd({ steps }: Tracing, i: number | undefined): number {
  const step = steps[i ?? -1];
  return step ? endOf(step) : 0;
}

/** Without its source, an instance is taken to be ready when the first of its block began. */
function delayOf(tracing: Tracing, step: PrintedStep, i: number): Delay | undefined {
  const { steps, firsts, load } = tracing;
  const first = firsts[i] ?? i;
  if (first === i && !isInSource(tracing, i)) return undefined;
  const ready = Math.max(timeOfEnd(tracing, releaserOf(tracing, i)), steps[first === i ? -1 : first]?.start ?? 0);
  const before = load.endedBefore[i];
  if (step.start - ready < LEAST_DELAY || before === undefined || before === releaserOf(tracing, i)) return undefined;
  return { ready, start: step.start, followsOwnBlock: firsts[before] === first };
}

/** Of two that ended in the same moment, a destroy is more likely to have waited for a destroy. */
function justBefore(tracing: Tracing, step: PrintedStep, i: number): number | undefined {
  const [before, destroyed] = [tracing.load.endedBefore[i], tracing.load.destroyedBefore[i]];
  if (step.action !== 'delete' || destroyed === undefined) return before;
  return timeOfEnd(tracing, before) - timeOfEnd(tracing, destroyed) < LEAST_DELAY ? destroyed : before;
}

/** Whether the step that ended just before released it, in a way that the source does not show. */
function hasUnseenWait(tracing: Tracing, step: PrintedStep, i: number, before: number): boolean {
  const releaser = releaserOf(tracing, i);
  if (before === releaser) return false;
  const gained = timeOfEnd(tracing, before) - timeOfEnd(tracing, releaser);
  if (!isInSource(tracing, i)) return releaser === undefined || gained >= LEAST_DELAY;
  if (step.start - timeOfEnd(tracing, before) > SLACK) return false;
  return gained >= (isInSource(tracing, before) ? SLACK : LEAST_DELAY);
}

function firstsOf(steps: readonly PrintedStep[]): number[] {
  const firsts = new Map<string, number>();
  return steps.map(({ action, address }, i) =>
    remembered(firsts, `${action} ${withoutInstanceKeys(address)}`, () => i),
  );
}

/** A stored run may have been edited. Where each step begins before it ends, no wait leads back to itself. */
function inOrder(steps: readonly PrintedStep[]): PrintedStep[] {
  const isBackwards = ({ began, ended = Infinity }: PrintedStep): boolean => ended <= began;
  const mended = steps.map((step) => (isBackwards(step) ? { ...step, ended: step.began + 0.5 } : step));
  return mended.sort((a, b) => a.began - b.began);
}

/** Without a graph, a step is taken to have waited for the one that ended just before it began. */
export function traceOf(run: PrintedRun, graph: Graph | undefined): Trace {
  const steps = inOrder(run.steps);
  const nodes = steps.map(({ address }) => graph && nodeOfInstance(graph, address));
  const vertices = waitsOf(steps, graph, nodes);
  const load = loadOf(steps);
  const tracing = { steps, nodes, vertices, load, firsts: firstsOf(steps) };
  const delays = steps.map((step, i) => delayOf(tracing, step, i));
  const known = delays.filter((delay) => delay !== undefined);
  const limit = limitOf(run, load, known);
  const isReached = limit?.slots === load.peak;

  const slots: Slot[] = [];
  const lags: number[] = [];
  /** The steps that were given a wait which the source does not show, and what they waited for. */
  const unseen = new Map<number, Vertex>();
  steps.forEach((step, i) => {
    const delay = delays[i];
    const isHeld = isReached && !!delay && (delay.followsOwnBlock || isSpentAtPeak(load, delay));
    const first = tracing.firsts[i] ?? i;
    const before = vertices[justBefore(tracing, step, i) ?? -1];
    const isWithFirst = isHeld || (first !== i && !delay);
    const isUnseen = !isWithFirst && before && hasUnseenWait(tracing, step, i, before.index);
    const to = isUnseen ? before : isWithFirst ? unseen.get(first) : undefined;
    if (to) {
      unseen.set(i, to);
      vertices[i]?.waits.push({ to });
    }
    const releasedBy = releaserOf(tracing, i);
    const ready = isHeld ? delay.ready : step.start;
    slots.push({ start: step.start, seconds: step.seconds, releasedBy, held: step.start - ready });
    lags.push(Math.max(0, ready - timeOfEnd(tracing, releasedBy)));
  });
  const secondsFull = isReached ? load.secondsAtPeak(Number.MAX_SAFE_INTEGER) : 0;
  return { steps, nodes, slots, lags, vertices, limit, secondsFull };
}
