import type { Selection } from './inputs.js';

/** The selected nodes and modules, in the order in which they were chosen. */
export function selectedIds(selection: Selection | undefined): string[] {
  return selection?.kind === 'node' ? [...(selection.others ?? []), selection.id] : [];
}

export function selectionOf(ids: readonly string[]): Selection | undefined {
  const id = ids.at(-1);
  if (id === undefined) return undefined;
  return ids.length > 1 ? { kind: 'node', id, others: ids.slice(0, -1) } : { kind: 'node', id };
}
