import { create } from 'zustand';
import { createWorkbench, workspaceFrom } from '../../analysis/workbench/index.js';
import { ask } from '../engine/index.js';
import { isServedAddress } from '../served/index.js';
import { notify, open } from '../workspace/index.js';
import { keepDraft, saveNow } from './draft.js';
import { aboutMasks, aboutSimulation } from './remarks.js';
import { visitFolder } from './served-folder.js';
import { openOwnDraft, sayVisiting, visit } from './visit.js';

/** What the address names, until it is here. It replaces the workspace, so the page takes no input meanwhile. */
export const useArrival = create<{ readonly awaited?: 'folder' | 'link' | undefined }>(() => ({}));

async function visitLink(hash: string): Promise<void> {
  const inputs = await ask((api) => api.openLink(hash));
  if (location.hash !== hash) return;
  const wasEdited = visit(createWorkbench(inputs, 'files'), hash);
  sayVisiting('You opened a link. What you do here stays in this tab, apart from your own draft.');
  const remark = [...aboutSimulation(inputs), ...aboutMasks(inputs)].join(' ');
  const showOriginal = { label: 'Show the original', run: (): void => open(workspaceFrom(inputs, 'files')) };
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
  const awaited = isServedAddress(hash) ? 'folder' : hash.startsWith('#v') ? 'link' : undefined;
  useArrival.setState({ awaited });
  if (!awaited) return openOwnDraft();
  try {
    await (awaited === 'folder' ? visitFolder(hash) : visitLink(hash));
  } catch (error) {
    if (location.hash !== hash) return;
    openOwnDraft();
    notify('input', { tone: 'bad', text: error instanceof Error ? error.message : 'This address cannot be opened.' });
  }
  if (location.hash === hash) useArrival.setState({ awaited: undefined });
}

export async function startSession(): Promise<void> {
  keepDraft();
  addEventListener('hashchange', () => void openLocation());
  await openLocation();
}
