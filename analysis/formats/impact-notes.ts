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
function notesOnCreatingFirst({ createBeforeDestroy }: ImpactReport): string[] {
  const byOrigin = new Map<string, string[]>();
  for (const { id, from } of createBeforeDestroy) addToGroup(byOrigin, from, id);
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

function notesOnFailures({ failures }: ImpactReport): string[] {
  return [true, false].flatMap((isCertain) => {
    const byRule = new Map<string, string[]>();
    for (const { id, rule, certain } of failures) if (certain === isCertain) addToGroup(byRule, rule, id);
    const verb = isCertain ? 'fails' : 'may fail';
    return [...byRule].map(([rule, ids]) => `The apply ${verb} at ${listed(ids, 3)}: see the finding \`${rule}\`.`);
  });
}

function notesOnContainers({ containers }: ImpactReport): string[] {
  return containers.map(({ explanation, unprotected }) => {
    const guard = ` \`prevent_destroy\` does not protect ${listed(unprotected, 3)} from that.`;
    return unprotected.length ? explanation + guard : explanation;
  });
}

/** What stops the plan or the apply, or loses something. */
export function graveImpactNotes(impact: ImpactReport): string[] {
  return [...notesOnGuards(impact), ...notesOnFailures(impact), ...notesOnContainers(impact)];
}

/** The grave ones come first. */
export function impactNotes(impact: ImpactReport): string[] {
  return [
    ...graveImpactNotes(impact),
    ...impact.withoutInstances.map((id) => `\`${id}\` has no instances, so choosing it does nothing.`),
    ...notesOnCreatingFirst(impact),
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
