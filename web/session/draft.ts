import { toSavedText, withoutPrintedValues } from '../../analysis/sharing/index.js';
import {
  changedFiles,
  fromDraftText,
  hasText,
  openWorkspace,
  withVariableFilesOf,
  type Workbench,
} from '../../analysis/workbench/index.js';
import { download } from '../ui/index.js';
import { notify, open, useWorkspace, type Notice } from '../workspace/index.js';
import { dropTabCopy, isTabCopyOf, readTabCopy, setAside, storeOwnDraft } from './own-draft.js';
import { aboutOlderDraft, aboutSimulation } from './remarks.js';
import { OWN_DRAFT, store, type Shelf } from './shelf.js';
import { hasUnkeptWork, sayUnkept } from './unkept.js';

const { getState, setState } = useWorkspace;
const SAVE_DELAY = 400;

let shelf: Shelf | undefined;
/** What this tab last read or wrote there. Anything else was written by another tab. */
let lastSeen: string | null | undefined = null;
let isUnsaved = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** What could not be stored, by key. It is kept while the page lives, so that visiting a link does not lose it. */
const unstored = new Map<string, Workbench>();

const saveAsFile = {
  label: 'Save all, unmasked',
  run: (): void => download('draft.unknot.json', toSavedText(withoutPrintedValues(getState())), 'application/json'),
};
const NOT_KEPT: Notice = {
  tone: 'caution',
  text: "This browser's storage is full or blocked, so your draft will not survive a reload.",
  actions: [saveAsFile],
};
const HISTORY_CUT: Notice = {
  tone: 'caution',
  text: "This browser's storage is nearly full, so the oldest steps of Undo will not survive a reload.",
};
const CONFLICT: Notice = {
  tone: 'caution',
  text: "Another tab has changed the draft, so this tab's text lasts only until you close it.",
  actions: [{ label: "Keep this tab's", run: keepMine }, { label: 'Load the other', run: takeTheirs }, saveAsFile],
};

export interface Taken {
  readonly bench?: Workbench | undefined;
  /** What to say once it is on show. */
  readonly notice?: Notice | undefined;
}

function restore(stored: string | null): Taken {
  if (stored === null) return {};
  try {
    const restored = fromDraftText(stored, 'The stored draft');
    const [text] = aboutSimulation(restored);
    return { bench: restored.bench, notice: text === undefined ? undefined : { tone: 'caution', text } };
  } catch (error) {
    const rescue = { label: 'Download it', run: (): void => download('stored-draft.json', stored, 'application/json') };
    const text = `${error instanceof Error ? error.message : ''} Typing here replaces it.`;
    return { notice: { tone: 'bad', text, actions: [rescue] } };
  }
}

/** The workbench on a shelf, which from now on keeps the workspace. */
export function takeFrom(next: Shelf): Taken {
  [shelf, lastSeen, isUnsaved] = [next, null, false];
  notify('storage', undefined);
  let tabCopy: string | null = null;
  try {
    lastSeen = next.storage().getItem(next.key);
    tabCopy = next === OWN_DRAFT ? readTabCopy() : null;
    if (tabCopy !== null && lastSeen !== null && !isTabCopyOf(lastSeen)) {
      lastSeen = undefined;
      notify('storage', CONFLICT);
      return restore(tabCopy);
    }
  } catch {
    notify('storage', NOT_KEPT);
  }
  if (unstored.has(next.key)) {
    notify('storage', NOT_KEPT);
    return { bench: unstored.get(next.key) };
  }
  const { bench, notice } = restore(tabCopy ?? lastSeen ?? null);
  const isLasting = next === OWN_DRAFT && tabCopy === null;
  return { bench, notice: notice ?? (isLasting && bench ? aboutOlderDraft(bench) : undefined) };
}

/** The other tab's draft, which this tab may overwrite from now on. */
function endConflict(): Workbench | undefined {
  dropTabCopy();
  lastSeen = OWN_DRAFT.storage().getItem(OWN_DRAFT.key);
  isUnsaved = true;
  return restore(lastSeen).bench;
}

function keepMine(): void {
  const [theirs, mine] = [endConflict(), getState()];
  if (theirs && hasText(theirs)) {
    setState(openWorkspace(openWorkspace(mine, theirs), mine));
    notify('input', { tone: 'plain', text: "The other tab's draft was replaced. Undo brings it back." });
  }
  saveNow();
}

function takeTheirs(): void {
  const theirs = endConflict();
  if (theirs) open(withVariableFilesOf(getState(), theirs));
  saveNow();
}

const isInConflict = (own: Shelf): boolean => own === OWN_DRAFT && own.storage().getItem(own.key) !== lastSeen;

export function saveNow(): void {
  clearTimeout(timer);
  if (!shelf || !isUnsaved) return;
  sayUnkept();
  unstored.set(shelf.key, getState());
  try {
    if (isInConflict(shelf)) {
      setAside(getState());
      notify('storage', CONFLICT);
    } else {
      const { text, isWhole } = shelf === OWN_DRAFT ? storeOwnDraft(getState()) : store(shelf, getState());
      lastSeen = text;
      notify('storage', isWhole ? undefined : HISTORY_CUT);
    }
    isUnsaved = false;
    unstored.delete(shelf.key);
  } catch {
    notify('storage', NOT_KEPT);
  }
}

/** Marks the workspace as what is already stored, or as not worth storing until it changes. */
export function markAsStored(): void {
  isUnsaved = false;
  sayUnkept();
}

function hasWorkOfItsOwn({ origin, opened, files, past }: Workbench): boolean {
  return origin === 'typed' ? past.length > 0 : changedFiles(opened, files).length > 0;
}

/** The user's own draft waits in this tab while a link or a served folder is on show. */
function hasUnkeptWorkAside(): boolean {
  try {
    const own = unstored.get(OWN_DRAFT.key) ?? restore(readTabCopy()).bench;
    return !!own && hasUnkeptWork(own);
  } catch {
    return false;
  }
}

/** Whether closing the tab would lose text that is nowhere else. */
function isAtRisk(): boolean {
  saveNow();
  const state = getState();
  if (!shelf) return false;
  if (shelf === OWN_DRAFT) return hasUnkeptWork(state) || (hasText(state) && (isUnsaved || isInConflict(shelf)));
  return (hasText(state) && hasWorkOfItsOwn(state)) || hasUnkeptWorkAside();
}

export function keepDraft(): void {
  useWorkspace.subscribe((state, previous) => {
    if (state.revision === previous.revision && state.opened === previous.opened) return;
    isUnsaved = true;
    clearTimeout(timer);
    timer = setTimeout(saveNow, SAVE_DELAY);
  });
  addEventListener('beforeunload', (event) => isAtRisk() && event.preventDefault());
  addEventListener('pagehide', saveNow);
  document.addEventListener('visibilitychange', saveNow);
  addEventListener('storage', ({ key, newValue }) => {
    if (shelf?.key !== key || newValue === lastSeen || !hasText(getState())) return;
    isUnsaved = true;
    saveNow();
  });
}
