import type { Cache } from '../../parser/index.js';
import type { Value } from './value.js';

/** The files that functions such as `file`, `templatefile` and `fileset` read. */
export interface DataFiles {
  /** Whether the path, or a link along it, leads out of the repository. Nothing is read from there. */
  readonly isOutside: (path: string) => boolean;
  /** Undefined for one that is not there, or is not to be read. */
  readonly text: (path: string) => string | undefined;
  /** The matching files, each by its path from `folder`. None where they cannot all be told. */
  readonly find: (folder: string, isDeep: boolean, matches: (path: string) => boolean) => readonly string[];
}

/** YAML documents by their text. Undefined for one that is not valid. */
export type DecodedDocuments = Cache<string, Value | undefined>;
