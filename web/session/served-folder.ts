import { create } from 'zustand';
import { counted, listed } from '../../analysis/index.js';
import {
  changedFiles,
  conflictsWith,
  createWorkbench,
  filesAt,
  followDisk,
  settleConflicts,
  type AppliedFix,
  type ChangedFile,
} from '../../analysis/workbench/index.js';
import { isServedAddress, readDisk, watchDisk, writeDisk, type Disk } from '../served/index.js';
import { notify, showFilesFromDisk, useWorkspace, type Notice } from '../workspace/index.js';
import { conflictNotice } from './conflicts.js';
import { sayVisiting, visit } from './visit.js';

const { getState } = useWorkspace;
const MOST_REASONS = 3;
const LOST: Notice = { tone: 'caution', text: 'The `unknot` command has stopped, so this no longer follows the disk.' };

const SIMULATION_ENDED: Notice = {
  tone: 'plain',
  text: 'The simulation has ended, since a file that it edits changed on disk. Undo brings it back, with the earlier text.',
};

/** The folder as the server last gave it. */
const useDisk = create<{ readonly disk?: Disk; readonly hasConflicts?: boolean }>(() => ({}));

let stopWatching = (): void => undefined;
let lastTurn = 0;

const isServed = (): boolean => isServedAddress(location.hash) && getState().origin === 'disk';
const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : 'The folder cannot be read.');

export function useCanSave(): boolean {
  const isFromDisk = useWorkspace(({ origin }) => origin === 'disk');
  return useDisk(({ disk }) => disk?.canSave === true) && isFromDisk;
}

export const useHasConflicts = (): boolean => useDisk(({ hasConflicts }) => hasConflicts === true);

function notServedNotice({ notServed }: Disk): Notice | undefined {
  if (!notServed.length) return undefined;
  const more = notServed.length > MOST_REASONS ? ` So it is with ${notServed.length - MOST_REASONS} more.` : '';
  return { tone: 'caution', text: `Not served: ${notServed.slice(0, MOST_REASONS).join(' ')}${more}` };
}

function follow(disk: Disk): void {
  const { files, folder, isFragment } = disk.inputs;
  const wasSimulating = getState().simulation.length > 0;
  showFilesFromDisk({ ...followDisk(getState(), files), folder, isFragment });
  if (wasSimulating && !getState().simulation.length) notify('fixing', SIMULATION_ENDED);
  const conflicts = conflictsWith(getState(), files);
  useDisk.setState({ disk, hasConflicts: conflicts.length > 0 });
  const settle = (winner: 'page' | 'disk'): void => {
    const renamedTo = conflicts.find(({ path }) => path === getState().activeFile)?.renamedTo;
    showFilesFromDisk(settleConflicts(getState(), files, winner));
    if (renamedTo !== undefined && getState().files.has(renamedTo)) useWorkspace.setState({ activeFile: renamedTo });
    follow(disk);
  };
  notify('disk', conflicts.length ? conflictNotice(conflicts, settle) : notServedNotice(disk));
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

/** Once a move is on disk it cannot be made again, so its script goes with it. */
function unsavedScript({ migration, isSaved }: AppliedFix): ChangedFile[] {
  const { script, scriptFile } = migration ?? {};
  return script && scriptFile && !isSaved ? [{ path: scriptFile, before: undefined, after: script }] : [];
}

function savedWords(changes: readonly ChangedFile[], scripts: readonly ChangedFile[]): string {
  const deleted = changes.filter(({ after }) => after === undefined).map(({ path }) => path);
  const written = changes.length - deleted.length + scripts.length;
  return [
    written > 0 && `Saved ${counted(written, 'file')} to disk.`,
    deleted.length > 0 && `Deleted ${listed(deleted)}.`,
    scripts.length > 0 && `Run ${listed(scripts.map(({ path }) => path))} before the next apply.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function saveToDisk(): Promise<void> {
  const { opened, files, applied } = getState();
  const changes = changedFiles(opened, files);
  const scripts = applied.flatMap(unsavedScript);
  try {
    await writeDisk([...changes, ...scripts]);
    const untouched = [...opened].filter(([path]) => !changes.some((change) => change.path === path));
    useWorkspace.setState({
      opened: new Map([...untouched, ...filesAt('after', changes)]),
      applied: getState().applied.map((fix) => (applied.includes(fix) ? { ...fix, isSaved: true } : fix)),
    });
    notify('input', { tone: scripts.length ? 'caution' : 'plain', text: savedWords(changes, scripts) });
  } catch (error) {
    notify('input', { tone: 'bad', text: reasonOf(error) });
  }
  await readAgain();
}
