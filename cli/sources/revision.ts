// The files of a git revision. The working tree stays as it is.
import { isAbsolute, resolve } from 'node:path';
import { listingOf, Unreadable, type FileSource, type FolderEntry } from '../../analysis/index.js';
import {
  decodeText,
  folderOf,
  isBorrowedPath,
  isConfigurationPath,
  isTerragruntPath,
  isWithinFolder,
  joinPath,
  remembered,
} from '../../parser/index.js';
import { portablePath, realTarget } from '../paths.js';
import { digestOfBytes, diskSource } from './disk.js';
import { readCheckedOut, readStored, type Blob, type GitTree } from './git.js';

const MOST_LINKS = 40;

export interface Revision extends FileSource {
  /** Whether git could not hold a file, so that today's takes its place. */
  readonly standsIn: (path: string) => boolean;
}

/** Where the files of a path are. A folder may have some in both. */
interface Whereabouts {
  readonly inTree: string;
  /** Set where today's stand in. */
  readonly onDisk: string | undefined;
}

export const isSourceCode = (path: string): boolean => isConfigurationPath(path) || isTerragruntPath(path);

/** A path, and each folder above it. */
const selfAndAbove = (path: string): string[] => path.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/'));

/** Where a path leads once the links along it are followed. */
function withoutLinks(top: string, path: string, targets: ReadonlyMap<string, string>): string {
  let resolved = path;
  for (let followed = 0; targets.size && followed < MOST_LINKS; followed++) {
    const link = selfAndAbove(resolved).find((each) => targets.has(each));
    if (link === undefined) break;
    const target = resolve(top, folderOf(link), targets.get(link) ?? '');
    resolved = joinPath(portablePath(top, target), resolved.slice(link.length));
  }
  return resolved;
}

/** Names a project's path from the top of the repository. Only the links above the project are today's. */
export function pathFromTop(top: string, base: string): (path: string) => string {
  const anchors = new Map<string, string>();
  return (given) => {
    const path = isAbsolute(given) ? portablePath(base, given) : given;
    const [up = ''] = /^(\.\.(\/|$))*/.exec(path) ?? [];
    const anchor = remembered(anchors, up, () => realTarget(resolve(base, up)));
    return portablePath(top, resolve(anchor, path.slice(up.length)));
  };
}

/** What `terraform init` or a flag has put there, unless the revision holds that itself. */
function isDownload(path: string, list: FileSource['list']): boolean {
  const home = selfAndAbove(path).find((folder) => isBorrowedPath(`${folder}/`));
  return home !== undefined && !list(joinPath(home, 'modules'));
}

/**
 * Today's files stand in for downloads, for what lies outside the repository, and for the values that git ignores.
 * Ignored source code may be generated from what a branch has changed, so it does only while nothing has changed.
 * `todayOf` follows a root that has been renamed.
 */
export function revisionSource(tree: GitTree, today: FileSource, todayOf: (path: string) => string): Revision {
  const { top, blobs, lost, ignored, hasChanges } = tree;
  const disk = diskSource(top);
  const early = [...blobs.values()].filter(
    ({ isLink, isChanged, path }) => isLink || (isChanged && isSourceCode(path)),
  );
  const stored = readStored(early);
  const targets = new Map(
    [...blobs].flatMap(([path, { id, isLink }]) => (isLink ? [[path, String(stored.get(id))]] : [])),
  );
  const listTree = listingOf(() => [...blobs.keys(), ...lost.keys()]);
  const fromTop = pathFromTop(top, today.place.folder);
  const inTreeOf = (path: string): string => withoutLinks(top, fromTop(path), targets);
  const isIgnored = (path: string): boolean => selfAndAbove(path).some((each) => ignored.has(each));
  const isUnheld = (path: string): boolean => !isWithinFolder(path, '.') || isDownload(path, listTree);
  const nowOf = (path: string): string => inTreeOf(todayOf(path));

  const standsIn = (path: string): boolean => {
    const now = nowOf(path);
    return !blobs.has(inTreeOf(path)) && (isUnheld(now) || isIgnored(now));
  };

  const locate = (path: string): Whereabouts => {
    const inTree = inTreeOf(path);
    const reason = selfAndAbove(inTree).flatMap((each) => lost.get(each) ?? [])[0];
    if (reason) throw new Unreadable(reason);
    return { inTree, onDisk: standsIn(path) ? nowOf(path) : undefined };
  };

  const contents = new Map<Blob, Buffer | undefined>();
  const contentOf = (blob: Blob): Buffer => {
    const plain = stored.get(blob.id);
    // What is stored as binary may be text after a filter.
    const content = plain && !plain.includes(0) ? plain : remembered(contents, blob, () => readCheckedOut(blob));
    if (!content) throw new Unreadable('cannot be had from git');
    return content;
  };

  /** A file that has not changed is read as it is checked out, so that it gives the very answer of today. */
  const fileAt = (path: string): Buffer | string | undefined => {
    const { inTree, onDisk } = locate(path);
    // A link that git does not hold may lead to a file that it does.
    const held = onDisk === undefined ? inTree : portablePath(top, realTarget(resolve(top, onDisk)));
    const blob = blobs.get(held);
    if (blob) return blob.isChanged ? contentOf(blob) : held;
    if (onDisk === undefined || disk.sizeOf(onDisk) === undefined) return undefined;
    if (hasChanges && isSourceCode(path) && !isUnheld(onDisk)) throw new Unreadable('is ignored by git');
    return onDisk;
  };

  const list = (folder: string): FolderEntry[] | undefined => {
    const { inTree, onDisk } = locate(folder);
    const kindOf = ({ name, kind }: FolderEntry): FolderEntry['kind'] => {
      if (lost.has(joinPath(inTree, name))) return 'folder';
      return targets.has(joinPath(inTree, name)) ? 'link' : kind;
    };
    const held = listTree(inTree)?.map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
    const now = nowOf(folder);
    const others = disk
      .list(now)
      ?.filter(({ name }) => onDisk !== undefined || isUnheld(joinPath(now, name)) || ignored.has(joinPath(now, name)));
    if (!held && !others?.length) return undefined;
    return [...new Map([...(others ?? []), ...(held ?? [])].map((entry) => [entry.name, entry])).values()];
  };

  return {
    ...today,
    list,
    sizeOf(path) {
      const file = fileAt(path);
      return typeof file === 'string' ? disk.sizeOf(file) : file?.length;
    },
    read(path) {
      const file = fileAt(path);
      return typeof file === 'string' ? disk.read(file) : decodeText(file ?? new Uint8Array());
    },
    digestOf(path) {
      const file = fileAt(path);
      return typeof file === 'string' ? disk.digestOf?.(file) : file && digestOfBytes(file);
    },
    identityOf: (path) => disk.identityOf?.(inTreeOf(path)) ?? path,
    standsIn,
  };
}
