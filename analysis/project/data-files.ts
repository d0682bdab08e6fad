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
import type { DataFiles, NamePattern, SearchResult } from '../evaluate/index.js';
import { CREDENTIALS, SECRET_NAME } from '../knowledge/index.js';
import { isDocument, isKeptOutput, type Contents } from './contents.js';
import { unlessUnreadable, type FileSource, type FolderEntry } from './file-source.js';
import { searchBelow, TOO_MANY } from './pattern-search.js';

const LARGEST_FILE = 250_000;

/** What would do harm in a browser's storage or in a link, and says nothing about order. */
const SECRET_PATH = /(^|\/)(\.git\/|\.env(\.[^/]*)?$)/;

export interface TrackedDataFiles extends DataFiles {
  /** What has been asked for so far: the texts that were read, and the paths that a search rested on. */
  readonly used: () => { readonly texts: Files; readonly names: ReadonlySet<string> };
}

const isOnThisMachine = (path: string): boolean => path.startsWith('/') || path.startsWith('~');

const isSecret = (path: string): boolean => SECRET_PATH.test(path) || SECRET_NAME.test(fileName(path));

function liesOutside(source: FileSource, path: string): boolean {
  // No file has a NUL in its name, and the system throws when it is asked for one.
  if (path.startsWith('~') || path.includes('\0')) return true;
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

const UNFINISHED = '.unknot-unfinished-';

/** A name that tells a copy of the project that a search was not finished. The pattern itself may be sensitive. */
function markerOf(pattern: string): string {
  const hash = [...pattern].reduce((sum, character) => (Math.imul(sum, 31) + character.charCodeAt(0)) >>> 0, 0);
  return UNFINISHED + hash.toString(36);
}

/** Reads each file when a function first asks for it, and keeps that answer. */
export function createDataFiles(source: FileSource, { files, kinds }: Contents): TrackedDataFiles {
  const texts = new Map<string, string | undefined>();
  const digests = new Map<string, string | undefined>();
  const listings = new Map<string, readonly FolderEntry[]>();
  const outside = new Map<string, boolean>();
  const names = new Set<string>();
  const isOutside = (path: string): boolean => remembered(outside, path, () => liesOutside(source, path));
  // Printed text and a plan's outline are kept beside the source, and are none of its files.
  const isEvidence = (path: string): boolean => isKeptOutput(kinds.get(path)) || kinds.get(path) === 'plan-outline';
  const listingOf = (folder: string): readonly FolderEntry[] =>
    remembered(listings, folder, () => (isOnThisMachine(folder) ? undefined : source.list(folder)) ?? []);
  const entriesOf = (folder: string): FolderEntry[] =>
    listingOf(folder).filter(({ name }) => name !== '.unknot' && !name.startsWith(UNFINISHED));
  const withoutLinks = (folder: string): FolderEntry[] =>
    entriesOf(folder).flatMap((entry) => {
      if (entry.kind !== 'link') return entry;
      const path = joinPath(folder, entry.name);
      return isOutside(path) || source.sizeOf(path) !== undefined ? { ...entry, kind: 'file' } : [];
    });
  const walk = (list: typeof entriesOf, folder: string, pattern: NamePattern, written: string): SearchResult => {
    const marker = markerOf(written);
    const finish = (): SearchResult | undefined => {
      if (listingOf(folder).some(({ name }) => name === marker)) return undefined;
      return searchBelow({ entriesOf: list, isOutside, sizeOf: source.sizeOf }, folder, pattern);
    };
    const result = unlessUnreadable(finish) ?? TOO_MANY;
    if (result.kind !== 'found') names.add(joinPath(folder, marker));
    return result;
  };
  const keep = (folder: string, paths: readonly string[]): string[] => {
    const kept = paths.filter((path) => !isEvidence(joinPath(folder, path)));
    for (const path of kept) names.add(joinPath(folder, path));
    return kept;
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
    digest(path) {
      if (isOnThisMachine(path) || isOutside(path)) return undefined;
      return remembered(digests, path, () => unlessUnreadable(() => source.digestOf?.(path)));
    },
    find(folder, isDeep, matches) {
      const anything: NamePattern = { matches: () => true, below: () => (isDeep ? anything : undefined) };
      const result = walk(withoutLinks, folder, anything, isDeep ? '/' : '');
      return result.kind === 'found' ? keep(folder, result.paths.filter(matches)) : [];
    },
    search(folder, pattern, written) {
      const result = walk(entriesOf, folder, pattern, written);
      return result.kind === 'found' ? { ...result, paths: keep(folder, result.paths) } : result;
    },
    used: () => ({
      texts: new Map([...texts].flatMap(([path, text]) => (text === undefined ? [] : [[path, text] as const]))),
      names,
    }),
  };
}
