import { fromSavedText, toSavedText, type Snapshot } from '../../analysis/sharing/index.js';
import { download } from '../ui/index.js';
import { notify, openSnapshot, snapshotOf, useWorkspace, type Notice } from '../workspace/index.js';

/** Where the workspace is kept. Merely naming the storage throws when the browser blocks it. */
export interface Shelf {
  readonly storage: () => Storage;
  readonly key: string;
}

export const OWN_DRAFT: Shelf = { storage: () => localStorage, key: 'unknot:draft' };

const SAVE_DELAY = 400;

let shelf: Shelf | undefined;
/** What this tab last read or wrote there. Anything else was written by another tab. */
let lastSeen: string | null = null;
let isUnsaved = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** What could not be stored, by key. It is kept while the page lives, so that visiting a link does not lose it. */
const unstored = new Map<string, Snapshot>();

const saveAsFile = {
  label: 'Save as a file',
  run: (): void => download('draft.unknot.json', toSavedText(useWorkspace.getState()), 'application/json'),
};
const NOT_KEPT: Notice = {
  tone: 'caution',
  text: "This browser's storage is full or blocked, so your draft will not survive a reload.",
  actions: [saveAsFile],
};

/** The snapshot on a shelf, which from now on keeps the workspace. */
export function takeFrom(next: Shelf): Snapshot | undefined {
  [shelf, lastSeen, isUnsaved] = [next, null, false];
  notify('storage', undefined);
  try {
    lastSeen = next.storage().getItem(next.key);
  } catch {
    notify('storage', NOT_KEPT);
  }
  if (unstored.has(next.key)) {
    notify('storage', NOT_KEPT);
    return unstored.get(next.key);
  }
  const stored = lastSeen;
  try {
    return stored === null ? undefined : fromSavedText(stored, 'The stored draft');
  } catch (error) {
    const rescue = {
      label: 'Download it',
      run: (): void => download('stored-draft.json', stored ?? '', 'application/json'),
    };
    notify('input', {
      tone: 'bad',
      text: `${error instanceof Error ? error.message : ''} Typing here replaces it.`,
      actions: [rescue],
    });
    return undefined;
  }
}

function conflict({ storage, key }: Shelf): Notice {
  const keepMine = (): void => {
    [lastSeen, isUnsaved] = [storage().getItem(key), true];
    saveNow();
  };
  const takeTheirs = (): void => {
    unstored.delete(key);
    const theirs = takeFrom({ storage, key });
    if (theirs) openSnapshot(theirs);
  };
  return {
    tone: 'caution',
    text: "Another tab has changed the draft, so this tab's text is not being kept.",
    actions: [{ label: "Keep this tab's", run: keepMine }, { label: 'Load the other', run: takeTheirs }, saveAsFile],
  };
}

export function saveNow(): void {
  clearTimeout(timer);
  if (!shelf || !isUnsaved) return;
  unstored.set(shelf.key, snapshotOf(useWorkspace.getState()));
  try {
    if (shelf.storage().getItem(shelf.key) !== lastSeen) return notify('storage', conflict(shelf));
    const text = toSavedText(useWorkspace.getState());
    shelf.storage().setItem(shelf.key, text);
    [lastSeen, isUnsaved] = [text, false];
    unstored.delete(shelf.key);
    notify('storage', undefined);
  } catch {
    notify('storage', NOT_KEPT);
  }
}

/** Marks the workspace as what is already stored, or as not worth storing until it changes. */
export function settle(): void {
  isUnsaved = false;
}

export function keepDraft(): void {
  useWorkspace.subscribe((state, previous) => {
    const [now, before] = [snapshotOf(state), snapshotOf(previous)];
    if ((['files', 'root', 'scenario', 'replace', 'simulation'] as const).every((key) => now[key] === before[key]))
      return;
    isUnsaved = true;
    clearTimeout(timer);
    timer = setTimeout(saveNow, SAVE_DELAY);
  });
  addEventListener('pagehide', saveNow);
  document.addEventListener('visibilitychange', saveNow);
  addEventListener('storage', ({ key, newValue }) => {
    if (shelf?.key === key && newValue !== lastSeen && useWorkspace.getState().files.size)
      notify('storage', conflict(shelf));
  });
}
