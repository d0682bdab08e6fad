import { checkSize, inputKind, isInputPath } from '../../parser/index.js';
import { ask } from '../engine/index.js';
import { notify, openSnapshot, withReportedError } from '../workspace/index.js';

type Picked = { readonly path: string; readonly file: File }[];

async function open(pick: () => Picked | Promise<Picked>): Promise<void> {
  try {
    const picked = await pick();
    if (!picked.length)
      return notify('input', { tone: 'bad', text: 'There is no .tf, .tf.json or .tofu file in that folder.' });
    const snapshot = await ask((api) => api.readPicked(picked));
    const [only, another] = snapshot.files.values();
    if (only !== undefined && another === undefined && inputKind(only) === 'cycle-error') withReportedError(only);
    else openSnapshot(snapshot);
  } catch (error) {
    notify('input', { tone: 'bad', text: error instanceof Error ? error.message : 'These files cannot be read.' });
  }
}

export function openFiles(files: readonly File[]): void {
  if (files.length)
    void open(() =>
      files
        .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
        .filter(({ path }) => !path.includes('/') || isInputPath(path)),
    );
}

async function collect(entry: FileSystemEntry, picked: Picked): Promise<void> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (path.includes('/') && !isInputPath(path)) return;
    picked.push({
      path,
      file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    });
    return checkSize(picked.length, 0);
  }
  if (!isInputPath(`${path}/main.tf`) || path.split('/').length > 60) return;
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a folder in batches, and an empty one at the end.
  for (
    let batch: FileSystemEntry[];
    (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;
  ) {
    for (const inner of batch) await collect(inner, picked);
  }
}

export function openDropped({ items, files }: DataTransfer): void {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.length) return openFiles([...files]);
  void open(async () => {
    const picked: Picked = [];
    for (const entry of entries) await collect(entry, picked);
    return picked;
  });
}
