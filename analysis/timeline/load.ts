// How many steps ran at once.
import type { PrintedStep } from '../../parser/index.js';

export const endOf = ({ start, seconds }: Pick<PrintedStep, 'start' | 'seconds'>): number => start + seconds;

export interface Load {
  /** The most that ran at once. */
  readonly peak: number;
  /** For each step, the index of the one that was the last to end before it began. */
  readonly endedBefore: readonly (number | undefined)[];
  /** The same among the destroys. */
  readonly destroyedBefore: readonly (number | undefined)[];
  /** The seconds up to a time in which `peak` steps ran. */
  readonly secondsAtPeak: (until: number) => number;
}

interface Event {
  readonly place: number;
  readonly step: number;
  readonly time: number;
  readonly isEnd: boolean;
}

/** How many of the ascending numbers are below `bound`. */
export function countBelow(length: number, at: (i: number) => number, bound: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(middle) < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A failure without a place is put as early as the log allows, so that it never makes the peak too high. */
function placeOfEnd(steps: readonly PrintedStep[], step: PrintedStep): number {
  if (step.ended !== undefined) return step.ended;
  const earlier = countBelow(steps.length, (i) => steps[i]?.start ?? 0, endOf(step));
  return Math.max(step.began, steps[earlier - 1]?.began ?? 0) + 0.5;
}

export function loadOf(steps: readonly PrintedStep[]): Load {
  const events = steps.flatMap((step, i): Event[] => [
    { place: step.began, step: i, time: step.start, isEnd: false },
    { place: placeOfEnd(steps, step), step: i, time: endOf(step), isEnd: true },
  ]);
  events.sort((a, b) => a.place - b.place);
  const endedBefore = new Array<number | undefined>(steps.length).fill(undefined);
  const destroyedBefore = [...endedBefore];
  const levels: { time: number; running: number }[] = [];
  let [running, peak, now] = [0, 0, 0];
  let lastDone: number | undefined;
  let lastDestroyed: number | undefined;
  for (const { step, time, isEnd } of events) {
    if (!isEnd) {
      endedBefore[step] = lastDone;
      destroyedBefore[step] = lastDestroyed;
    } else if (steps[step]?.outcome === 'done') {
      lastDone = step;
      if (steps[step].action === 'delete') lastDestroyed = step;
    }
    running += isEnd ? -1 : 1;
    peak = Math.max(peak, running);
    now = Math.max(now, time);
    levels.push({ time: now, running });
  }

  const sums = [0];
  levels.forEach((level, i) => {
    const length = (levels[i + 1]?.time ?? level.time) - level.time;
    sums.push((sums[i] ?? 0) + (level.running === peak ? length : 0));
  });
  const secondsAtPeak = (until: number): number => {
    const i = countBelow(levels.length, (each) => levels[each]?.time ?? 0, until) - 1;
    const level = levels[i];
    return level ? (sums[i] ?? 0) + (level.running === peak ? until - level.time : 0) : 0;
  };
  return { peak, endedBefore, destroyedBefore, secondsAtPeak };
}
