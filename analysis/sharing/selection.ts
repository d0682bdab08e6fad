import type { Selection } from './inputs.js';

/** A box around a whole map would otherwise fill a link, or the browser's storage. */
const MOST_STORED = 1000;

/** The selected nodes and modules, in the order in which they were chosen. */
export function selectedIds(selection: Selection | undefined): string[] {
  return selection?.kind === 'node' ? [...(selection.others ?? []), selection.id] : [];
}

export function selectionOf(ids: readonly string[]): Selection | undefined {
  const id = ids.at(-1);
  if (id === undefined) return undefined;
  return ids.length > 1 ? { kind: 'node', id, others: ids.slice(0, -1) } : { kind: 'node', id };
}

export function storedSelection(selection: Selection | undefined): Selection | undefined {
  return selection?.kind === 'node' ? selectionOf(selectedIds(selection).slice(-MOST_STORED)) : selection;
}
