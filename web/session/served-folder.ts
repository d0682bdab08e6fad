import { create } from 'zustand';
import { counted, listed } from '../../analysis/index.js';
import {
  changedFiles,
  conflictsWith,
  createWorkbench,
  followDisk,
  settleConflicts,
} from '../../analysis/workbench/index.js';
import { isServedAddress, readDisk, watchDisk, writeDisk, type Disk } from '../served/index.js';
import { notify, showFilesFromDisk, useWorkspace, type Notice } from '../workspace/index.js';
import { sayVisiting, visit } from './visit.js';

const { getState } = useWorkspace;
const MOST_REASONS = 3;
const LOST: Notice = { tone: 'caution', text: 'The `unknot` command has stopped, so this no longer follows the disk.' };

/** The folder as the server last gave it. */
const useDisk = create<{ readonly disk?: Disk }>(() => ({}));

let stopWatching = (): void => undefined;
let lastTurn = 0;

const isServed = (): boolean => isServedAddress(location.hash) && getState().origin === 'disk';
const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : 'The folder cannot be read.');

export function useCanSave(): boolean {
  const isFromDisk = useWorkspace(({ origin }) => origin === 'disk');
  return useDisk(({ disk }) => disk?.canSave === true) && isFromDisk;
}

function conflictNotice(disk: Disk, conflicts: readonly string[]): Notice {
  const settleFor = (winner: 'page' | 'disk') => (): void => {
    showFilesFromDisk(settleConflicts(getState(), disk.inputs.files, winner));
    follow(disk);
  };
  return {
    tone: 'caution',
    text: `${listed(conflicts)} changed on disk, and you have changed ${conflicts.length > 1 ? 'them' : 'it'} here too.`,
    actions: [
      { label: 'Keep my text', run: settleFor('page') },
      { label: 'Load from disk', run: settleFor('disk') },
    ],
  };
}

function notServedNotice({ notServed }: Disk): Notice | undefined {
  if (!notServed.length) return undefined;
  const more = notServed.length > MOST_REASONS ? ` So it is with ${notServed.length - MOST_REASONS} more.` : '';
  return { tone: 'caution', text: `Not served: ${notServed.slice(0, MOST_REASONS).join(' ')}${more}` };
}

function follow(disk: Disk): void {
  // Every path changes when a module above the folder is first called.
  const hasMoved = (useDisk.getState().disk?.folder ?? disk.folder) !== disk.folder;
  useDisk.setState({ disk });
  const followed = followDisk(getState(), disk.inputs.files);
  showFilesFromDisk(hasMoved ? { ...followed, root: disk.inputs.root } : followed);
  const conflicts = conflictsWith(getState(), disk.inputs.files);
  notify('disk', conflicts.length ? conflictNotice(disk, conflicts) : notServedNotice(disk));
}

async function readAgain(): Promise<void> {
  if (!isServed()) return;
  const turn = ++lastTurn;
  try {
    const disk = await readDisk('follow');
    if (turn === lastTurn && isServed()) follow(disk);
  } catch (error) {
    if (turn === lastTurn) notify('disk', { tone: 'caution', text: reasonOf(error) });
  }
}

function sayWhatIsOpen({ name }: Disk): void {
  if (isServed()) sayVisiting(`This is \`${name}\`, and it follows the files on disk.`);
  else sayVisiting(`These files stand in the place of \`${name}\`, and stay in this tab.`);
}

export async function visitFolder(hash: string): Promise<void> {
  const disk = await readDisk('open');
  if (location.hash !== hash) return;
  visit(createWorkbench(disk.inputs, 'disk'), disk.id);
  sayWhatIsOpen(disk);
  follow(disk);
  stopWatching();
  const stopListening = watchDisk(
    () => void readAgain(),
    () => isServed() && notify('disk', LOST),
  );
  // Undo may bring the folder back after other files were opened, and the disk has moved on meanwhile.
  const stopLooking = useWorkspace.subscribe(({ origin }, before) => {
    if (origin === before.origin || !isServedAddress(location.hash)) return;
    sayWhatIsOpen(disk);
    void readAgain();
  });
  stopWatching = (): void => {
    stopListening();
    stopLooking();
  };
}

export async function saveToDisk(): Promise<void> {
  const { opened, files } = getState();
  const changes = changedFiles(opened, files);
  try {
    await writeDisk(changes);
    const written = new Map([...opened, ...changes.map(({ path, after = '' }) => [path, after] as const)]);
    useWorkspace.setState({ opened: written });
    notify('input', { tone: 'plain', text: `Saved ${counted(changes.length, 'file')} to disk.` });
  } catch (error) {
    notify('input', { tone: 'bad', text: reasonOf(error) });
  }
  await readAgain();
}
