import type { PrintedStep } from '../../parser/index.js';
import { endOf } from './load.js';

/** When a step ran, in a log or in a replay of it. */
export interface Slot {
  readonly start: number;
  readonly seconds: number;
  /** The index of the last to end of the steps that it waited for. */
  readonly releasedBy: number | undefined;
  /** For how long it was ready, and only the limit on parallelism held it back. */
  readonly held: number;
}

/** When the last of these ends. */
export const lengthOf = (slots: readonly Pick<Slot, 'start' | 'seconds'>[]): number =>
  slots.reduce((most, slot) => Math.max(most, endOf(slot)), 0);

/** Indexes of steps, first step first. Of several that end the run in the same second, the log's last counts. */
export function criticalPathOf(steps: readonly PrintedStep[], slots: readonly Slot[]): number[] {
  const length = lengthOf(slots);
  const placeOf = (i: number): number => steps[i]?.ended ?? Infinity;
  let last: number | undefined;
  slots.forEach((slot, i) => {
    if (endOf(slot) === length && (last === undefined || placeOf(i) > placeOf(last))) last = i;
  });
  const path: number[] = [];
  for (let i = last; i !== undefined; i = slots[i]?.releasedBy) path.push(i);
  return path.reverse();
}
