import { dequal } from 'dequal/lite';
import type { Result } from './protocol.js';

function keepEqualFields<T extends object>(before: T, now: T): T {
  const kept = { ...now };
  for (const key of Object.keys(now) as (keyof T)[]) if (dequal(before[key], now[key])) kept[key] = before[key];
  return kept;
}

/** The parts of a diagnosis that an edit left as they were stay the same objects, so they are not rendered again. */
export function keepUnchanged(before: Result, now: Result): Result {
  if (before.kind !== 'diagnosed' || now.kind !== 'diagnosed') return now;
  const [earlier, later] = [before.summary.timeline, now.summary.timeline];
  // A new line moves the places of a run's waits, and none of its thousands of steps.
  const summary = earlier && later ? { ...now.summary, timeline: keepEqualFields(earlier, later) } : now.summary;
  return keepEqualFields(before, { ...now, summary: keepEqualFields(before.summary, summary) });
}
