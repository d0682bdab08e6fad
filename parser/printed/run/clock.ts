// When each step began, and how long it took.
import type { Mark, Step } from './steps.js';

export interface Timing {
  readonly start: number;
  readonly seconds: number;
}

const DAY = 86_400;
/** Durations are printed in whole seconds, and so are some clocks. */
const ROUNDING = 2;
/** Terraform says this often that a step is still running. */
const HEARTBEAT = 10;
const MOST_DISAGREEING = 0.1;

const hasBeginning = ({ first }: Step): boolean => first.stage === 'began';

/** A clock without a date starts again at midnight. */
function since(earlier: number, later: number): number {
  return Math.max(0, later < earlier - DAY / 2 ? later + DAY - earlier : later - earlier);
}

/** A CI system stamps a line when it gets it, which for buffered output is long after it was printed. */
export function isStamped(marks: readonly Mark[]): boolean {
  if (marks.some(({ line }) => line.time === undefined)) return false;
  if (marks.every(({ line }) => line.isOwnTime)) return true;
  let [telling, disagreeing] = [0, 0];
  for (const { step, line } of marks) {
    if (line.elapsed === undefined || !hasBeginning(step)) continue;
    const stamped = since(step.first.time ?? 0, line.time ?? 0);
    if (Math.max(stamped, line.elapsed) < ROUNDING) continue;
    telling++;
    if (Math.abs(stamped - line.elapsed) >= ROUNDING) disagreeing++;
  }
  return disagreeing <= telling * MOST_DISAGREEING;
}

/** Without stamps, a step begins at the latest time that the lines before it prove to have passed. */
export function timingsOf(marks: readonly Mark[], hasStamps: boolean): ReadonlyMap<Step, Timing> {
  const steps = new Map<Step, Timing>();
  const origin = marks[0]?.line.time ?? 0;
  let [earliest, end] = [Infinity, 0];
  for (const { step, line } of marks) {
    const now = hasStamps ? since(origin, line.time ?? 0) : end;
    const before = steps.get(step);
    const soonest = now - (line.elapsed ?? 0);
    // The line may have come up to a heartbeat later, so it proves no more than that of a longer run.
    const isDoubtful = !hasStamps && steps.size > 0 && soonest < earliest;
    const start = before?.start ?? (isDoubtful ? Math.min(earliest, soonest + HEARTBEAT) : soonest);
    earliest = Math.min(earliest, start);
    const seconds = Math.max(before?.seconds ?? 0, hasStamps ? now - start : (line.elapsed ?? 0));
    steps.set(step, { start, seconds });
    end = Math.max(end, start + seconds);
  }
  return steps;
}

export const roundedToMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;
