import { isWorthKeeping, mayHoldInputs } from '../../analysis/index.js';
import { folderOf, LIMITS, refuse } from '../../parser/index.js';
import type { Picked } from '../engine/index.js';

const DEEPEST_FOLDER = 60;
/** A function may read any file, so others cross to the worker too, though unread. A repository may hold far more. */
const MOST_OTHERS = 20_000;
/** Only the worker knows which folders the settings exclude, so it is the one to apply the limit of files. */
const MOST_KEPT = 20 * LIMITS.files;

/** Tells of each file in turn whether it is passed on. Throws an `InputError` far past the limit of files. */
function createSieve(): (path: string) => boolean {
  let [kept, others] = [0, 0];
  return (path) => {
    if (!mayHoldInputs(folderOf(path))) return false;
    if (!isWorthKeeping(path)) return ++others <= MOST_OTHERS;
    if (++kept > MOST_KEPT) refuse('files');
    return true;
  };
}

/** A promise, so that a refusal reaches the user as any other does. */
export function pickedFrom(files: readonly File[]): Promise<Picked[]> {
  const passes = createSieve();
  const all = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return Promise.resolve().then(() => all.filter(({ path }) => passes(path)));
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const entries: FileSystemEntry[] = [];
  // A reader gives a folder in batches, and an empty one at the end.
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) entries.push(...batch);
  return entries;
}

async function collect(entry: FileSystemEntry, passes: (path: string) => boolean): Promise<Picked[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!passes(path)) return [];
    const opening = new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    // A broken link among the other files stops nothing.
    const file = await (isWorthKeeping(path) ? opening : opening.catch(() => undefined));
    return file ? [{ path, file }] : [];
  }
  if (!mayHoldInputs(path) || path.split('/').length > DEEPEST_FOLDER) return [];
  const inner = await entriesIn(entry as FileSystemDirectoryEntry);
  return (await Promise.all(inner.map((each) => collect(each, passes)))).flat();
}

/** Call it during the drop event, after which the browser empties `items`. */
export async function droppedIn({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.length) return pickedFrom([...files]);
  const passes = createSieve();
  return (await Promise.all(entries.map((entry) => collect(entry, passes)))).flat();
}
