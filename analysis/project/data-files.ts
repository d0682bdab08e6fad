import {
  fileName,
  inputKind,
  isBinary,
  isTerragruntPath,
  isWithinFolder,
  joinPath,
  remembered,
  type Files,
} from '../../parser/index.js';
import type { DataFiles } from '../evaluate/index.js';
import { CREDENTIALS, SECRET_NAME } from '../knowledge/index.js';
import { isDocument, type Contents } from './contents.js';
import { unlessUnreadable, type FileSource } from './file-source.js';

const LARGEST_FILE = 250_000;
const MOST_ENTRIES = 5000;

/** What would do harm in a browser's storage or in a link, and says nothing about order. */
const SECRET_PATH = /(^|\/)(\.git\/|\.env(\.[^/]*)?$)/;

export interface TrackedDataFiles extends DataFiles {
  /** What has been asked for so far: the texts that were read, and the paths that a search rested on. */
  readonly used: () => { readonly texts: Files; readonly names: ReadonlySet<string> };
}

const isOnThisMachine = (path: string): boolean => path.startsWith('/') || path.startsWith('~');

const isSecret = (path: string): boolean => SECRET_PATH.test(path) || SECRET_NAME.test(fileName(path));

function liesOutside(source: FileSource, path: string): boolean {
  if (path.startsWith('~')) return true;
  if (source.isOutside) return source.isOutside(path);
  // Files in memory were handed over, whatever their paths.
  const isHeld = (): boolean => source.sizeOf(path) !== undefined || source.list(path) !== undefined;
  return path.startsWith('/') || (!isWithinFolder(path, '.') && !isHeld());
}

function readData(source: FileSource, path: string): string | undefined {
  if (isOnThisMachine(path) || isSecret(path)) return undefined;
  if ((source.sizeOf(path) ?? Infinity) > LARGEST_FILE || isSecret(source.identityOf?.(path) ?? path)) return undefined;
  const text = source.read(path);
  // Bytes that are no UTF-8 text would hash differently once decoded, and state is never held.
  const isFit = !isBinary(text) && !text.includes('\uFFFD') && !CREDENTIALS.test(text) && !isDocument(inputKind(text));
  return isFit ? text : undefined;
}

/** Each file by its path from `top`. It stops just past the limit. */
function filesBelow(source: FileSource, top: string, isDeep: boolean): string[] {
  const paths: string[] = [];
  const prefixes = [''];
  const mayBeFile = (link: string): boolean => liesOutside(source, link) || source.sizeOf(link) !== undefined;
  for (const prefix of prefixes) {
    if (paths.length > MOST_ENTRIES) break;
    for (const { name, kind } of source.list(joinPath(top, prefix)) ?? []) {
      const path = prefix + name;
      if (kind === 'folder' && isDeep && name !== '.unknot') prefixes.push(`${path}/`);
      if (kind === 'file' || (kind === 'link' && mayBeFile(joinPath(top, path)))) paths.push(path);
    }
  }
  return paths;
}

/** Reads each file when a function first asks for it, and keeps that answer. */
export function createDataFiles(source: FileSource, { files, kinds }: Contents): TrackedDataFiles {
  const texts = new Map<string, string | undefined>();
  const listings = new Map<string, string[]>();
  const outside = new Map<string, boolean>();
  const names = new Set<string>();
  const isOutside = (path: string): boolean => remembered(outside, path, () => liesOutside(source, path));
  // Error text and a plan's outline are kept beside the source, and are none of its files.
  const isEvidence = (path: string): boolean => kinds.get(path) === 'cycle-error' || kinds.get(path) === 'plan-outline';
  const list = (folder: string, isDeep: boolean): string[] => {
    const paths = isOnThisMachine(folder) ? [] : unlessUnreadable(() => filesBelow(source, folder, isDeep));
    return paths?.filter((path) => !isEvidence(joinPath(folder, path))) ?? [];
  };
  return {
    isOutside,
    text(path) {
      const held = files.get(path);
      if (held !== undefined) return isBinary(held) ? undefined : held;
      // What a unit includes is configuration, and may lie anywhere, as a module may.
      if (!isTerragruntPath(path) && isOutside(path)) return undefined;
      return remembered(texts, path, () => unlessUnreadable(() => readData(source, path)));
    },
    find(folder, isDeep, matches) {
      const all = remembered(listings, `${String(isDeep)} ${folder}`, () => list(folder, isDeep));
      const isTooBig = all.length > MOST_ENTRIES;
      const found = isTooBig ? [] : all.filter(matches);
      // A copy of the project must find the folder too big as well.
      for (const path of isTooBig ? all : found) names.add(joinPath(folder, path));
      return found;
    },
    used: () => ({
      texts: new Map([...texts].flatMap(([path, text]) => (text === undefined ? [] : [[path, text] as const]))),
      names,
    }),
  };
}
