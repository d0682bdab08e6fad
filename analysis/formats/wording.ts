import type { Location } from '../../parser/index.js';
import type { CycleReport, FixReport } from '../diagnosis/index.js';
import { SAFETY_MEANINGS } from '../refactors/index.js';

export function where(location: Pick<Location, 'file' | 'line'> | undefined): string {
  return location ? `${location.file}:${location.line}` : '';
}

/** `moves-state, it makes a second state`. */
export function safetyNote({ safety }: Pick<FixReport, 'safety'>): string {
  return `${safety}, it ${SAFETY_MEANINGS[safety]}`;
}

/** A fix without an edit has no note, since its text says what to do. */
export function titleWithSafety(fix: Pick<FixReport, 'title' | 'safety'>): string {
  return fix.safety === 'manual' ? fix.title : `${fix.title} (${safetyNote(fix)})`;
}

/** One way out gets past all cycles of a plan. Printed under each, it would read as something to run again. */
export function runsGivenEarlier(best: FixReport, earlier: readonly CycleReport[]): string | undefined {
  const first = best.runs ? earlier.findIndex(({ fixes }) => fixes[0]?.id === best.id) : -1;
  return first < 0 ? undefined : `The runs under cycle ${first + 1} get past this cycle too. Run them only once.`;
}
