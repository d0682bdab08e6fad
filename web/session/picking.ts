import { isWorthNaming, isWorthReading } from '../../analysis/workbench/index.js';
import { checkSize } from '../../parser/index.js';
import type { Picked } from '../engine/index.js';

const DEEPEST_FOLDER = 60;

/** A repository may hold a hundred thousand other files, which need not cross to the worker. */
const matters = (path: string): boolean => !path.includes('/') || isWorthReading(path) || isWorthNaming(path);

export function pickedFrom(files: readonly File[]): Picked[] {
  return files
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => matters(path));
}

async function collect(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!matters(path)) return;
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    picked.push({ path, file });
    return checkSize(picked.length, 0);
  }
  if (!isWorthReading(`${path}/main.tf`) || path.split('/').length > DEEPEST_FOLDER) return;
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  // A reader gives a folder in batches, and an empty one at the end.
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch())
    for (const inner of batch) await collect(inner, picked);
}

/** Call it during the drop event, after which the browser empties `items`. */
export async function droppedIn({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.length) return pickedFrom([...files]);
  const picked: Picked[] = [];
  for (const entry of entries) await collect(entry, picked);
  return picked;
}
