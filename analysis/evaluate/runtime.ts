import type { Cache } from '../../parser/index.js';
import type { Value } from './value.js';

/** What a search looks for in one folder. */
export interface NamePattern {
  readonly matches: (file: string) => boolean;
  /** What it looks for in a folder of this one. Undefined where nothing there can match. */
  readonly below: (folder: string) => NamePattern | undefined;
}

/** Paths start at the folder that is searched. */
export type SearchResult =
  | { readonly kind: 'found'; readonly paths: readonly string[] }
  | { readonly kind: 'leads-out'; readonly link: string }
  | { readonly kind: 'too-many' };

/** The files that functions such as `file`, `templatefile` and `fileset` read. */
export interface DataFiles {
  /** Whether the path, or a link along it, leads out of the repository. Nothing is read from there. */
  readonly isOutside: (path: string) => boolean;
  /** Undefined for one that is not there, or is not to be read. */
  readonly text: (path: string) => string | undefined;
  /** Tells apart the contents of files whose text is not to be had. It is never shown or kept. */
  readonly digest?: (path: string) => string | undefined;
  /** The matching files, each by its path from `folder`. None where they cannot all be told. */
  readonly find: (folder: string, isDeep: boolean, matches: (path: string) => boolean) => readonly string[];
  /** The same for a pattern, which `written` stands for. Absent where no folder can be searched. */
  readonly search?: (folder: string, pattern: NamePattern, written: string) => SearchResult;
}

/** YAML documents by their text. Undefined for one that is not valid. */
export type DecodedDocuments = Cache<string, Value | undefined>;
