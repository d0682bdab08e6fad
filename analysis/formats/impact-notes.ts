import { addToGroup } from '../../parser/index.js';
import type { ImpactReport, ReaderReport } from '../diagnosis/index.js';
import { listed } from '../editing/index.js';

function notesOnExtent({ changesNothing, outputs, isPartial, readers }: ImpactReport): string[] {
  const unread = 'Some of the configuration is not here or was not understood, so more may change.';
  if (!changesNothing) return isPartial ? [unread] : [];
  const exception = outputs.length ? `, except perhaps ${listed(outputs)}` : '';
  const here = readers.length ? ' in this root' : '';
  return [
    isPartial ? `Nothing changes in what was read${exception}. ${unread}` : `Nothing changes${here}${exception}.`,
  ];
}

/** One note for each resource that has the flag: a whole network may take it on. */
function notesOnCreatingFirst({ createBeforeDestroy, effects }: ImpactReport): string[] {
  const changing = new Set(effects.flatMap(({ id, effect }) => (effect === 'waits' ? [] : id)));
  const byOrigin = new Map<string, string[]>();
  for (const { id, from } of createBeforeDestroy) if (changing.has(id)) addToGroup(byOrigin, from, id);
  return [...byOrigin].map(([from, ids]) => {
    const [verb, pronoun] = ids.length > 1 ? ['take', 'them'] : ['takes', 'it'];
    return `${listed(ids, 3)} ${verb} on \`create_before_destroy\` from \`${from}\`, which depends on ${pronoun}.`;
  });
}

const notesOnGuards = ({ preventDestroy }: Pick<ImpactReport, 'preventDestroy'>): string[] =>
  preventDestroy.map(
    ({ id, certain }) =>
      `\`${id}\` has \`prevent_destroy\`, so the plan aborts${certain ? '' : ' if it is replaced or destroyed'}.`,
  );

/** A note in two parts, of which the page makes the second a link to the finding. */
export interface FailureNote {
  readonly note: string;
  readonly lead: string;
  readonly pointer: string;
  readonly finding: string;
}

export function failureNotes({ failures }: ImpactReport): FailureNote[] {
  const byRule = new Map<string, ImpactReport['failures'][number][]>();
  for (const failure of failures) addToGroup(byRule, `${failure.rule} ${failure.certain}`, failure);
  return [...byRule.values()].map((alike) => {
    const { rule = '', certain = false, finding = '' } = alike[0] ?? {};
    const ids = alike.map(({ id }) => id);
    const lead = `The apply ${certain ? 'fails' : 'may fail'} at ${listed(ids, 3)}:`;
    const pointer = `see the finding \`${rule}\``;
    return { note: `${lead} ${pointer}.`, lead, pointer, finding };
  });
}

function notesOnHolds({ readers }: ImpactReport): string[] {
  return readers.flatMap(({ root, holds }) =>
    holds.map(
      ({ id, users, refusal }) =>
        `The apply may fail at \`${id}\`, which ${listed(users, 3)} in \`${root}\` may still use: "${refusal}". Add the new one beside it, apply both roots, and then remove the old one.`,
    ),
  );
}

/** The other roots' changes follow an apply that their own resources may block. */
function notesOnLaterRoots({ effects, readers }: ImpactReport): string[] {
  const replaces = (each: Pick<ImpactReport, 'effects'>): boolean =>
    each.effects.some(({ effect }) => effect === 'replaced');
  if (!replaces({ effects }) || !readers.some(replaces) || readers.some(({ holds }) => holds.length)) return [];
  return ['Other roots keep their resources until they are applied, and a cloud may refuse to destroy what those use.'];
}

function notesOnContainers({ containers }: ImpactReport): string[] {
  return containers.map(({ explanation, unprotected }) => {
    const guard = ` \`prevent_destroy\` does not protect ${listed(unprotected, 3)} from that.`;
    return unprotected.length ? explanation + guard : explanation;
  });
}

/** What stops the plan or the apply, or loses something. */
export function graveImpactNotes(impact: ImpactReport): string[] {
  const failures = failureNotes(impact).map(({ note }) => note);
  return [...notesOnGuards(impact), ...failures, ...notesOnHolds(impact), ...notesOnContainers(impact)];
}

/** The grave ones come first. */
export function impactNotes(impact: ImpactReport): string[] {
  return [
    ...graveImpactNotes(impact),
    ...impact.withoutInstances.map((id) => `\`${id}\` has no instances, so choosing it does nothing.`),
    ...notesOnCreatingFirst(impact),
    ...notesOnLaterRoots(impact),
    ...notesOnExtent(impact),
  ];
}

/** Which outputs of which roots it reads. */
export function readerHeadline({ root, certain, reads }: ReaderReport): string {
  const byRoot = new Map<string, string[]>();
  for (const read of reads) addToGroup(byRoot, read.root, read.output ?? '');
  const parts = [...byRoot].map(([other, outputs]) => {
    const named = [...new Set(outputs)].filter(Boolean);
    return `${listed(named) || 'the outputs'} of \`${other}\``;
  });
  return `\`${root}\` ${certain ? 'reads' : 'may read'} ${parts.join(', and ')}.`;
}

export function readerNotes(reader: ReaderReport): string[] {
  const { effects, isPartial } = reader;
  const unread = `Not all of it is here or was evaluated, so ${effects.length ? 'more may change' : 'what changes there is not known'}.`;
  const extent = effects.length ? [] : ['No resource changes there.'];
  return [...notesOnGuards(reader), ...(isPartial ? [unread] : extent)];
}
