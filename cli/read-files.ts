import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { checkSize, decodeText, isInputPath, joinPath, MANIFEST_PATH } from '../parser/index.js';

/** Files read so far, by their path from `base`. */
export interface Reading {
  readonly base: string;
  readonly files: Map<string, string>;
  bytes: number;
}

export function readInto(reading: Reading, path: string): void {
  if (reading.files.has(path)) return;
  const onDisk = join(reading.base, path);
  reading.bytes += statSync(onDisk).size;
  checkSize(reading.files.size + 1, reading.bytes);
  reading.files.set(path, decodeText(readFileSync(onDisk)));
}

/** Follows a symbolic link. One that is broken or loops is neither a file nor a folder. */
function entriesOf(
  { base }: Reading,
  folder: string,
): { path: string; isFile: boolean; isFolder: boolean; isLink: boolean }[] {
  const onDisk = join(base, folder);
  const entries: Dirent[] =
    existsSync(onDisk) && statSync(onDisk).isDirectory() ? readdirSync(onDisk, { withFileTypes: true }) : [];
  return entries.map((entry) => {
    const [isLink, path] = [entry.isSymbolicLink(), join(onDisk, entry.name)];
    const target = isLink && existsSync(path) ? statSync(path) : entry;
    return {
      path: folder === '.' ? entry.name : `${folder}/${entry.name}`,
      isFile: target.isFile(),
      isFolder: target.isDirectory(),
      isLink,
    };
  });
}

/** The files of one module. */
export function readFolder(reading: Reading, folder: string): void {
  for (const { path, isFile } of entriesOf(reading, folder))
    if (isFile && isInputPath(path.slice(folder === '.' ? 0 : folder.length + 1))) readInto(reading, path);
}

export function readManifestIfPresent(reading: Reading, root: string): void {
  const path = joinPath(root, MANIFEST_PATH);
  if (existsSync(join(reading.base, path))) readInto(reading, path);
}

/** Every input under the base folder. No link is followed out of it, and no linked folder at all. */
export function readTree(reading: Reading): void {
  const top = join(realpathSync(reading.base), '/');
  const folders = ['.'];
  for (const folder of folders) {
    for (const { path, isFile, isFolder, isLink } of entriesOf(reading, folder)) {
      if (isFolder && !isLink && isInputPath(`${path}/main.tf`)) folders.push(path);
      if (isFile && isInputPath(path) && (!isLink || realpathSync(join(reading.base, path)).startsWith(top)))
        readInto(reading, path);
    }
  }
}
