import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { listingOf, type FileSource } from '../../analysis/index.js';
import { decodeText, folderOf, InputError, isInputPath, isLockPath, joinPath } from '../../parser/index.js';
import { portablePath, repositoryTop } from '../paths.js';

const SYMBOLIC_LINK = '120000';
const MOST_LINKS = 40;

interface Blob {
  readonly id: string;
  readonly size: number;
  readonly isLink: boolean;
}

function git(folder: string, args: readonly string[], input?: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd: folder, input, maxBuffer: 2 ** 30 });
  if (status === 0) return stdout;
  throw new InputError(
    `--since needs git and a revision that is there: ${error?.message ?? String(stderr).trim()}. In CI, fetch the history first.`,
  );
}

function blobsAt(top: string, revision: string): Map<string, Blob> {
  const tree = String(git(top, ['rev-parse', '--verify', '--end-of-options', `${revision}^{tree}`])).trim();
  const entries = String(git(top, ['ls-tree', '-r', '-l', '-z', tree])).matchAll(
    /(\d+) blob (\w+) +(\d+)\t([^\0]+)\0/g,
  );
  return new Map(
    [...entries].map(([, mode, id = '', size, path = '']) => [
      path,
      { id, size: Number(size), isLink: mode === SYMBOLIC_LINK },
    ]),
  );
}

/** Many blobs from one process, by id. Each follows a line of its own, and is followed by a line end. */
function readBlobs(top: string, blobs: readonly Blob[]): Map<string, Buffer> {
  const output = git(top, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''));
  const contents = new Map<string, Buffer>();
  let position = 0;
  for (const { id, size } of blobs) {
    const start = output.indexOf('\n', position) + 1;
    contents.set(id, output.subarray(start, start + size));
    position = start + size + 1;
  }
  return contents;
}

/** Where a path leads once the links along it are followed. */
function withoutLinks(path: string, targets: ReadonlyMap<string, string>): string {
  let resolved = path;
  for (let followed = 0; targets.size && followed < MOST_LINKS; followed++) {
    const parts = resolved.split('/');
    const last = parts.findIndex((_, i) => targets.has(parts.slice(0, i + 1).join('/')));
    if (last < 0) break;
    const link = parts.slice(0, last + 1).join('/');
    resolved = joinPath(folderOf(link), targets.get(link) ?? '', ...parts.slice(last + 1));
  }
  return resolved;
}

/** The folder of `today` as it was at a revision. The working tree and the index stay as they are. */
export function gitSource(revision: string, today: FileSource): FileSource {
  const base = realpathSync(today.place.folder);
  const top = repositoryTop(base);
  if (!top) throw new InputError('--since needs a folder inside a git repository.');
  const blobs = blobsAt(top, revision);
  const early = [...blobs].flatMap(([path, blob]) =>
    blob.isLink || isInputPath(path) || isLockPath(path) ? [blob] : [],
  );
  const contents = readBlobs(top, early);
  const targets = new Map(
    [...blobs].flatMap(([path, { id, isLink }]) => (isLink ? [[path, String(contents.get(id))]] : [])),
  );
  const inTree = (path: string): string => withoutLinks(joinPath(portablePath(top, base), path), targets);
  const list = listingOf(() => blobs.keys());
  return {
    place: today.place,
    top: today.top,
    isOutside: today.isOutside,
    list: (folder) =>
      list(inTree(folder))?.map(({ name, kind }) => ({
        name,
        kind: targets.has(joinPath(inTree(folder), name)) ? 'link' : kind,
      })),
    sizeOf: (path) => blobs.get(inTree(path))?.size,
    read(path) {
      const id = blobs.get(inTree(path))?.id ?? '';
      const stored = contents.get(id);
      // What is stored as binary may be text after a filter such as git-crypt's.
      if (stored && !stored.includes(0)) return decodeText(stored);
      return decodeText(git(top, ['cat-file', '--filters', `--path=${inTree(path)}`, id]));
    },
    identityOf: inTree,
  };
}
