import {
  distinct,
  givenModulesFile,
  resolveCalls,
  sourceKey,
  type ModuleSource,
  type VariableSetting,
} from '../../parser/index.js';
import { callsOfUnits, type Survey, type Unit } from '../roots/index.js';
import { followCalls } from './follow-calls.js';
import type { ProjectRequest } from './project.js';
import { addFile, loaderOf, readFolder, type Reader } from './reader.js';

interface Wanted {
  /** Those of the roots' own modules. */
  readonly folders: readonly string[];
  readonly units: readonly Unit[];
  readonly variables: readonly VariableSetting[];
}

function followCallsOfUnits(reader: Reader, { units, variables }: Wanted): void {
  const unread = (): string[] =>
    callsOfUnits(loaderOf(reader), units, variables).flatMap(({ folder, module }) =>
      folder === undefined || module || reader.folders.has(folder) ? [] : [folder],
    );
  for (let level = unread(); level.length; level = unread()) {
    for (const folder of level) readFolder(reader, folder);
    followCalls(reader, level, []);
  }
}

/** What the roots call and the source lacks. Each comes once. */
function missingSources(reader: Reader, { folders, units, variables }: Wanted): ModuleSource[] {
  const loader = loaderOf(reader);
  const calls = [
    ...folders.flatMap((folder) => resolveCalls(loader, folder, variables)),
    ...callsOfUnits(loader, units, variables),
  ];
  const missing = calls.flatMap(({ asked, isLocal, module }) => (asked && !isLocal && !module ? [asked] : []));
  const ofUnits = units.flatMap(({ remoteSource }) => remoteSource ?? []);
  return [...new Map([...ofUnits, ...missing].map((asked) => [sourceKey(asked), asked])).values()];
}

/** Reads the modules of the roots and all that they call. */
export async function readModules(
  reader: Reader,
  { folders: places, fetchModules }: ProjectRequest,
  survey: Survey,
  roots: readonly string[],
  variables: readonly VariableSetting[],
): Promise<void> {
  const units = roots.flatMap((root) => survey.units.get(root) ?? []);
  const moduleFolderOf = (root: string): string | undefined =>
    survey.units.has(root) ? survey.units.get(root)?.moduleFolder : root;
  const folders = distinct(roots.flatMap((root) => moduleFolderOf(root) ?? []));
  const wanted = { folders, units, variables };
  if (places)
    for (const folder of [...folders, ...units.map(({ filesFolder }) => filesFolder)]) readFolder(reader, folder);
  followCalls(reader, folders, variables);
  followCallsOfUnits(reader, wanted);
  if (!fetchModules) return;
  const fetched = await fetchModules(missingSources(reader, wanted));
  for (const [path, text] of fetched.files) addFile(reader, path, text);
  if (fetched.modules.length) addFile(reader, ...givenModulesFile(reader.files, fetched.modules));
}
