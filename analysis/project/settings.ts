import {
  checkSize,
  fileName,
  InputError,
  joinPath,
  remembered,
  type Files,
  type Severity,
} from '../../parser/index.js';
import { schemaFiles } from '../knowledge/index.js';
import { pathBetween, pathInWorkspace, type DiskPlace } from '../roots/index.js';
import { SETTINGS_FILE_NAME } from './file-names.js';
import { unlessUnreadable, Unreadable, type FileSource } from './file-source.js';

/** The least that makes a check fail. */
export type FailOn = 'cycle' | 'error' | 'warning' | 'never';

/** Folders to skip. `examples/**` and `examples` both take in that folder and all below it. */
export interface Exclusion {
  /** Where the globs start. */
  readonly folder: string;
  readonly globs: readonly string[];
}

export type Excluder = (folder: string) => boolean;

/** What `unknot.config.json` says, with paths as the source names them. */
export interface Settings {
  readonly scenario?: 'first-apply' | 'steady' | undefined;
  readonly failOn?: FailOn | undefined;
  readonly baseline?: string | undefined;
  readonly rules: Readonly<Record<string, Severity | 'off' | undefined>>;
  readonly varFiles: readonly string[];
  readonly exclusions: readonly Exclusion[];
  /** The file itself, its variable files and the tables of its schemas. */
  readonly files: Files;
}

export const NO_SETTINGS: Settings = { rules: {}, varFiles: [], exclusions: [], files: new Map() };

/** Schemas are far bigger than the tables that are kept of them. */
const SCHEMA_SHRINKAGE = 4;

function textOf(source: FileSource, path: string): string | undefined {
  try {
    const size = source.sizeOf(path);
    if (size === undefined) return undefined;
    checkSize(1, size / SCHEMA_SHRINKAGE);
    return source.read(path);
  } catch (error) {
    throw error instanceof Unreadable ? new InputError(`${path} ${error.message}.`) : error;
  }
}

const holdsSettings = (source: FileSource, folder: string): boolean =>
  source.sizeOf(joinPath(folder, SETTINGS_FILE_NAME)) !== undefined;

/** The nearest one at or above `start`. One that cannot be read counts, so that this is said. */
export function findSettingsFolder(source: FileSource, start: string): string | undefined {
  for (let folder = start; !folder.startsWith(joinPath(source.top, '..')); folder = joinPath(folder, '..'))
    if (unlessUnreadable(() => holdsSettings(source, folder)) ?? true) return folder;
  return undefined;
}

/** The settings file nearest to a root, where it is not the one that counts. */
export function passedOverSettings(source: FileSource, { files }: Settings, root: string): string | undefined {
  const folder = findSettingsFolder(source, root) ?? root;
  const path = joinPath(folder, SETTINGS_FILE_NAME);
  return !files.has(path) && unlessUnreadable(() => holdsSettings(source, folder)) ? path : undefined;
}

/**
 * Throws an `InputError` for an unknown setting, and for a file that one names and that is missing. `isLenient` lets
 * the latter pass, for a copy of a project that has left its variable files out.
 */
export async function readSettings(source: FileSource, start: string, isLenient = false): Promise<Settings> {
  const folder = findSettingsFolder(source, start);
  if (folder === undefined) return NO_SETTINGS;
  const path = joinPath(folder, SETTINGS_FILE_NAME);
  const text = textOf(source, path) ?? '';
  const { parseJsonFile, SETTINGS_FILE } = await import('./settings-file.js');
  // A file that was just added in the page is empty.
  const written = parseJsonFile(path, isLenient && !text.trim() ? '{}' : text, SETTINGS_FILE);

  const pathOf = (name: string): string => pathInWorkspace(source.place, folder, name);
  const readNamed = (setting: string, named: string): string | undefined => {
    const found = textOf(source, named);
    if (found !== undefined || isLenient) return found;
    throw new InputError(`There is no file at ${named}, which \`${setting}\` in ${path} names.`);
  };
  const files = new Map([[path, text]]);
  const varFiles = written.varFile?.map(pathOf) ?? [];
  for (const named of varFiles) {
    const values = readNamed('varFile', named);
    if (values !== undefined) files.set(named, values);
  }
  for (const named of written.schema?.map(pathOf) ?? []) {
    const schemas = readNamed('schema', named);
    for (const table of schemas === undefined ? [] : await schemaFiles(fileName(named), schemas)) files.set(...table);
  }
  return {
    scenario: written.scenario,
    failOn: written.failOn,
    baseline: written.baseline && pathOf(written.baseline),
    rules: written.rules ?? {},
    varFiles,
    exclusions: [{ folder, globs: written.exclude ?? [] }],
    files,
  };
}

export async function excluderOf(place: DiskPlace, exclusions: readonly Exclusion[]): Promise<Excluder> {
  if (!exclusions.some(({ globs }) => globs.length)) return () => false;
  const { default: picomatch } = await import('picomatch/posix');
  const matchers = exclusions.map(({ folder, globs }) => {
    const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, '')).flatMap((glob) => [glob, `${glob}/**`]);
    return { folder, matches: picomatch(patterns.filter(Boolean), { dot: true }) };
  });
  const answers = new Map<string, boolean>();
  return (asked) =>
    remembered(answers, asked, () =>
      matchers.some(({ folder, matches }) => matches(pathBetween(place, folder, asked))),
    );
}
