import { folderOf, isInputPath, looksLikePlanFile } from '../../../parser/index.js';
import { mayHoldInputs } from '../file-names.js';
import { excludedAmong, isKeptPath } from './excluded.js';
import type { PickedFile } from './picked-file.js';
import { filesInZip } from './zip.js';

export interface Unpacked {
  /** Those that were chosen by themselves. */
  readonly loose: readonly PickedFile[];
  /** Those that were found in a folder or a zip, by their paths inside it. */
  readonly found: readonly PickedFile[];
}

/** A plan file is a zip too. */
async function entriesOf({ path, bytes }: PickedFile): Promise<PickedFile[] | undefined> {
  if (path.includes('/') || !/\.zip$/i.test(path)) return undefined;
  const zip = bytes();
  if (looksLikePlanFile(zip)) return undefined;
  const isExcluded = await excludedAmong(filesInZip(path, zip, () => false));
  return filesInZip(path, zip, (inner) => isKeptPath(inner) && !isExcluded(inner));
}

/** The folder that was picked or zipped, which is no part of its files' paths. All files have a say, of any kind. */
function sharedFolder(found: readonly PickedFile[]): string {
  const paths = found.map(({ path }) => path).filter((path) => !/^(__MACOSX\/|\.DS_Store$)/.test(path));
  const prefix = `${paths[0]?.split('/')[0] ?? ''}/`;
  return paths.every((path) => path.startsWith(prefix)) ? prefix : '';
}

export async function unpack(picked: readonly PickedFile[]): Promise<Unpacked> {
  const loose: PickedFile[] = [];
  let found: PickedFile[] = [];
  for (const file of picked) {
    const entries = await entriesOf(file);
    if (entries) found = found.concat(entries);
    else (file.path.includes('/') ? found : loose).push(file);
  }
  // `main.tf` beside `modules/` was picked from inside its folder.
  const prefix = loose.some(({ path }) => isInputPath(path)) ? '' : sharedFolder(found);
  const readable = found.filter(({ path }) => path.startsWith(prefix) && mayHoldInputs(folderOf(path)));
  return { loose, found: readable.map((file) => ({ ...file, path: file.path.slice(prefix.length) })) };
}
