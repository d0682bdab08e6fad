import { addToGroup, type Location } from '../../parser/index.js';
import type { CycleReport, FixReport, ImpactReport } from '../diagnosis/index.js';
import { listed } from '../editing/index.js';
import { SAFETY_MEANINGS } from '../refactors/index.js';

export function where(location: Location | undefined): string {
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

function notesOnExtent({ changesNothing, outputs, isPartial }: ImpactReport): string[] {
  const unread = 'Some of the configuration is not here or was not understood, so more may change.';
  if (!changesNothing) return isPartial ? [unread] : [];
  const exception = outputs.length ? `, except perhaps ${listed(outputs)}` : '';
  return [isPartial ? `Nothing changes in what was read${exception}. ${unread}` : `Nothing changes${exception}.`];
}

/** One note for each resource that has the flag: a whole network may take it on. */
function notesOnCreatingFirst({ createBeforeDestroy }: ImpactReport): string[] {
  const byOrigin = new Map<string, string[]>();
  for (const { id, from } of createBeforeDestroy) addToGroup(byOrigin, from, id);
  return [...byOrigin].map(([from, ids]) => {
    const [verb, pronoun] = ids.length > 1 ? ['take', 'them'] : ['takes', 'it'];
    return `${listed(ids, 3)} ${verb} on \`create_before_destroy\` from \`${from}\`, which depends on ${pronoun}.`;
  });
}

export function impactNotes(impact: ImpactReport): string[] {
  const { preventDestroy, withoutInstances } = impact;
  return [
    ...preventDestroy.map(
      ({ id, certain }) =>
        `\`${id}\` has \`prevent_destroy\`, so the plan aborts${certain ? '' : ' if it is replaced or destroyed'}.`,
    ),
    ...withoutInstances.map((id) => `\`${id}\` has no instances, so choosing it does nothing.`),
    ...notesOnCreatingFirst(impact),
    ...notesOnExtent(impact),
  ];
}

/** One way out gets past all cycles of a plan. Printed under each, it would read as something to run again. */
export function runsGivenEarlier(best: FixReport, earlier: readonly CycleReport[]): string | undefined {
  const first = best.runs ? earlier.findIndex(({ fixes }) => fixes[0]?.id === best.id) : -1;
  return first < 0 ? undefined : `The runs under cycle ${first + 1} get past this cycle too. Run them only once.`;
}
