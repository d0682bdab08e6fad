import { createWorkbench, workspaceFrom } from '../../analysis/workbench/index.js';
import { ask } from '../engine/index.js';
import { isServedAddress } from '../served/index.js';
import { notify, open } from '../workspace/index.js';
import { keepDraft, saveNow } from './draft.js';
import { aboutSimulation } from './remarks.js';
import { visitFolder } from './served-folder.js';
import { openOwnDraft, visit } from './visit.js';

async function visitLink(hash: string): Promise<void> {
  const snapshot = await ask((api) => api.openLink(hash));
  if (location.hash !== hash) return;
  const wasEdited = visit(
    createWorkbench(snapshot, 'files'),
    hash,
    'You opened a link. What you do here stays in this tab, apart from your own draft.',
  );
  const [remark] = aboutSimulation(snapshot);
  const showOriginal = { label: 'Show the original', run: (): void => open(workspaceFrom(snapshot, 'files')) };
  if (wasEdited)
    notify('input', {
      tone: 'plain',
      text: 'This has the changes that you made to it earlier in this tab.',
      actions: [showOriginal],
    });
  else if (remark) notify('input', { tone: 'caution', text: remark });
}

async function openLocation(): Promise<void> {
  const { hash } = location;
  saveNow();
  try {
    if (isServedAddress(hash)) await visitFolder();
    else if (hash.startsWith('#v')) await visitLink(hash);
    else openOwnDraft();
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
