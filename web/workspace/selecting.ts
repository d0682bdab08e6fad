import { selectedIds, selectionOf } from '../../analysis/sharing/index.js';
import { useWorkspace } from './store.js';
import { select } from './view.js';

const current = (): string[] => selectedIds(useWorkspace.getState().selection);

export function selectAlso(ids: readonly string[]): void {
  const added = new Set(ids);
  if (added.size) select(selectionOf([...current().filter((id) => !added.has(id)), ...added]));
}

export function toggleSelected(id: string): void {
  const others = current().filter((other) => other !== id);
  select(selectionOf(current().includes(id) ? others : [...others, id]));
}
