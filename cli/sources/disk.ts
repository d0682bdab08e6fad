import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { Unreadable, type FileSource, type FolderEntry } from '../../analysis/index.js';
import { decodeText, isInputPath, isWithinFolder } from '../../parser/index.js';
import { isInside, portablePath, repositoryTop } from '../paths.js';
import { isSystemError, reasonOf } from '../system-errors.js';

export interface DiskLimits {
  /** Lets no path and no link lead out of the source's folder. */
  readonly isConfined?: boolean;
  /** Told of each place on disk before it is looked at, whether or not anything is there. */
  readonly onLook?: (place: string) => void;
}

const ABSENT = new Set(['ENOENT', 'ENOTDIR']);

const portable = (path: string): string => path.split(sep).join('/');

export const digestOfBytes = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

function kindOf(entry: Dirent): FolderEntry['kind'] {
  if (entry.isDirectory()) return 'folder';
  return entry.isFile() ? 'file' : 'link';
}

/** The top of the repository, or else the current folder if that holds `base`. */
function settingsTop(base: string, repository: string | undefined): string {
  if (repository) return portablePath(base, repository);
  return isWithinFolder(portablePath('.', base), '.') ? portablePath(base, '.') : '.';
}

function confine(boundary: string, path: string, place: string): string {
  const real = realpathSync(place);
  if (!join(real, sep).startsWith(join(realpathSync(boundary), sep))) throw new Unreadable(`lies outside ${boundary}`);
  const isDisguised = isInputPath(path) && !isInputPath(basename(real)) && basename(real) !== basename(path);
  if (isDisguised) throw new Unreadable('links to a file that is not configuration');
  return real;
}

function leadsOutOf(folder: string, place: string): boolean {
  try {
    return !isInside(folder, place);
  } catch (error) {
    if (isSystemError(error)) return true;
    throw error;
  }
}

export function diskSource(folder: string, { isConfined = false, onLook }: DiskLimits = {}): FileSource {
  const base = resolve(folder);
  const repository = repositoryTop(base);
  const look = <T>(path: string, read: (place: string) => T): T | undefined => {
    const place = resolve(base, path);
    onLook?.(place);
    try {
      return read(isConfined ? confine(base, path, place) : place);
    } catch (error) {
      if (isSystemError(error) && ABSENT.has(error.code ?? '')) return undefined;
      throw error instanceof Unreadable ? error : new Unreadable(`cannot be read: ${reasonOf(error)}`);
    }
  };
  const top = isConfined ? '.' : settingsTop(base, repository);
  return {
    place: { folder: portable(base), repository: portable(repository ?? base), isRepositoryAssumed: !repository },
    top,
    isOutside: (path) => leadsOutOf(resolve(base, top), resolve(base, path)),
    list: (path) =>
      look(path, (place) =>
        readdirSync(place, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
      ),
    sizeOf: (path) =>
      look(path, (place) => {
        const found = statSync(place, { throwIfNoEntry: false });
        return found?.isFile() ? found.size : undefined;
      }),
    read: (path) => look(path, (place) => decodeText(readFileSync(place))) ?? '',
    digestOf: (path) =>
      look(path, (place) => (statSync(place).isFile() ? digestOfBytes(readFileSync(place)) : undefined)),
    identityOf: (path) => look(path, (place) => realpathSync.native(place)) ?? path,
  };
}
