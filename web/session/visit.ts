import { createWorkbench, type Workbench } from '../../analysis/workbench/index.js';
import { notify, open, showWorkbench, useWorkspace } from '../workspace/index.js';
import { saveNow, markAsStored, takeFrom } from './draft.js';
import { OWN_DRAFT, shelfOfVisit } from './shelf.js';

function show(bench: Workbench): void {
  showWorkbench(bench);
  markAsStored();
}

export function openOwnDraft(): void {
  notify('origin', undefined);
  notify('disk', undefined);
  const { bench = createWorkbench(), notice } = takeFrom(OWN_DRAFT);
  show(bench);
  notify('input', notice);
}

function backToDraft(): void {
  saveNow();
  history.pushState(null, '', location.pathname + location.search);
  openOwnDraft();
}

function makeItMyDraft(): void {
  const visited = useWorkspace.getState();
  backToDraft();
  open({ ...visited, origin: visited.origin === 'disk' ? 'files' : visited.origin });
}

/** Says what is on show instead of the user's own draft, with the ways back to that. */
export function sayVisiting(text: string): void {
  const actions = [
    { label: 'Back to my draft', run: backToDraft },
    { label: 'Make this my draft', run: makeItMyDraft },
  ];
  notify('origin', { tone: 'plain', text, actions });
}

/** Shows a link or a served folder, with the changes made to it earlier in this tab. Returns whether there were any. */
export function visit(original: Workbench, identity: string): boolean {
  const { bench, notice } = takeFrom(shelfOfVisit(identity));
  show(bench ?? original);
  notify('input', notice);
  return bench !== undefined;
}
