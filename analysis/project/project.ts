import type { Derivable, Files, GivenModule, ModuleLoader, ModuleSource, VariableSetting } from '../../parser/index.js';
import type { ProcessEnvironment, Survey } from '../roots/index.js';
import type { Caches } from './caches.js';
import type { Contents } from './contents.js';
import type { TrackedDataFiles } from './data-files.js';
import type { FileSource } from './file-source.js';
import type { Skipped } from './reader.js';
import type { Excluder, Exclusion, Settings } from './settings.js';

export interface FetchedModules {
  readonly files: Files;
  readonly modules: readonly GivenModule[];
  /** The folders of the downloads that are the same whenever they are made, as those of a tag or an exact version. */
  readonly pinned: readonly string[];
}

/** What to take from a source. */
export interface ProjectRequest {
  /** The folder that was opened, where the search for settings starts. By default `.`. */
  readonly folder?: string | undefined;
  /** Files that count whatever they are called, in the place of the source's. */
  readonly files?: Files | undefined;
  /**
   * Where the roots are. Each is a root if it holds configuration, and is else searched for them. Without any, the
   * roots are those among `files`.
   */
  readonly folders?: readonly string[] | undefined;
  /** Also searches below a folder that is a root itself. */
  readonly isDeep?: boolean | undefined;
  /** The one root that is wanted. */
  readonly root?: string | undefined;
  /** Folders to read as well, although nothing may call them. */
  readonly extraFolders?: readonly string[] | undefined;
  /** As `-var` and `-var-file`, after those of the settings. */
  readonly variables?: readonly VariableSetting[] | undefined;
  /** What Terragrunt would find in its environment. By default, nothing. */
  readonly processEnvironment?: ProcessEnvironment | undefined;
  readonly exclusions?: readonly Exclusion[] | undefined;
  /** Folders to treat as excluded, without those below them. */
  readonly passedOver?: ReadonlySet<string> | undefined;
  /** Whether the files are only a part of their module. By default, a single file is. */
  readonly isFragment?: boolean | undefined;
  /** In the place of the source's own. */
  readonly settings?: Settings | undefined;
  /** Lets the settings name a file that is not there. */
  readonly isLenient?: boolean | undefined;
  /** Downloads the modules that the source lacks. */
  readonly fetchModules?: ((missing: readonly ModuleSource[]) => Promise<FetchedModules>) | undefined;
}

/** The files that count, with their roots and settings. Every answer follows from this alone, and it never changes. */
export interface Project extends Contents, Derivable {
  readonly source: FileSource;
  readonly settings: Settings;
  readonly variables: readonly VariableSetting[];
  readonly processEnvironment: ProcessEnvironment | undefined;
  readonly dataFiles: TrackedDataFiles;
  readonly skipped: readonly Skipped[];
  /** `unsaid` where the files came with no word on it and there are several. */
  readonly extent: 'fragment' | 'whole' | 'unsaid';
  readonly loader: ModuleLoader;
  /** Every root that was seen and is not excluded, wanted or not. */
  readonly survey: Survey;
  /** Those that were asked for, and that the settings do not exclude. */
  readonly roots: readonly string[];
  /** Those that are excluded and at hand all the same, as in the page. They can still be chosen. */
  readonly excludedRoots: readonly string[];
  /** Whether a folder is excluded, and no other calls into it. */
  readonly isLeftOut: Excluder;
  readonly caches: Caches;
}

/** Opens a project with the caches of whoever hands this in. */
export type Open = (source: FileSource, request: ProjectRequest) => Promise<Project>;
