import { EMPTY_SNAPSHOT, fromSavedText, type Snapshot } from '../../analysis/sharing/index.js';
import { ask } from '../engine/index.js';
import { notify, openSnapshot, snapshotOf, useWorkspace } from '../workspace/index.js';
import { keepDraft, OWN_DRAFT, saveNow, settle, takeFrom } from './draft.js';

/** The fragment with which `unknot PATH` tells the page to load PATH. */
const SERVED = '#workspace';

function show(snapshot: Snapshot): void {
  openSnapshot(snapshot, { undoable: false });
  settle();
}

function openOwnDraft(): void {
  notify('origin', undefined);
  const draft = takeFrom(OWN_DRAFT);
  const { notices } = useWorkspace.getState();
  show(draft ?? EMPTY_SNAPSHOT);
  if (!draft) notify('input', notices.input);
}

function backToDraft(thenOpen?: Snapshot): void {
  saveNow();
  history.pushState(null, '', location.pathname + location.search);
  openOwnDraft();
  if (thenOpen) openSnapshot(thenOpen);
}

/** Tells one visit from another. It need not resist collisions. */
function fingerprint(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return `${text.length}:${hash}`;
}

/** A link or a served folder never touches the reader's own draft. Edits to it are kept for this tab alone. */
function visit(snapshot: Snapshot, identity: string, text: string): void {
  const edited = takeFrom({ storage: () => sessionStorage, key: `unknot:visit:${fingerprint(identity)}` });
  show(edited ?? snapshot);
  if (edited)
    notify('input', {
      tone: 'plain',
      text: 'This has the changes that you made to it earlier in this tab.',
      actions: [{ label: 'Show the original', run: () => openSnapshot(snapshot) }],
    });
  notify('origin', {
    tone: 'plain',
    text,
    actions: [
      { label: 'Back to my draft', run: () => backToDraft() },
      { label: 'Make this my draft', run: () => backToDraft(snapshotOf(useWorkspace.getState())) },
    ],
  });
}

async function openLocation(): Promise<void> {
  const { hash } = location;
  saveNow();
  try {
    if (hash === SERVED) {
      const response = await fetch('workspace.json');
      const text = await response.text();
      if (!response.ok)
        throw new Error(response.status === 422 ? text : 'No folder is being served here. Run `unknot PATH`.');
      visit(
        fromSavedText(text, 'The served folder'),
        text,
        'This is a copy of the files on disk. Edits here do not change them.',
      );
    } else if (hash.startsWith('#v')) {
      const snapshot = await ask((api) => api.openLink(hash));
      if (location.hash === hash) visit(snapshot, hash, 'You opened a link. Your own draft is untouched.');
    } else openOwnDraft();
  } catch (error) {
    openOwnDraft();
    notify('input', { tone: 'bad', text: error instanceof Error ? error.message : 'This address cannot be opened.' });
  }
}

export async function startSession(): Promise<void> {
  keepDraft();
  addEventListener('hashchange', () => void openLocation());
  await openLocation();
}
