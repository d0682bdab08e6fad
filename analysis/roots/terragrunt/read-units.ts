import { joinPath, parseHcl, remembered, UNIT_FILE, type ParsedFile } from '../../../parser/index.js';
import {
  librariesFor,
  loadFunctions,
  type DataFiles,
  type DecodedDocuments,
  type Library,
} from '../../evaluate/index.js';
import { pathInWorkspace, type DiskPlace } from '../place.js';
import type { UnitContext } from './configuration.js';
import { readUnit, type Unit } from './unit.js';

const FUEL = 200_000;

/** The units in some folders, and those that they depend on. */
function readWithDependencies(folders: readonly string[], context: Omit<UnitContext, 'unit' | 'meter'>): Unit[] {
  const units: Unit[] = [];
  const wanted = new Set(folders);
  for (const folder of wanted) {
    const unit = readUnit({ ...context, unit: folder, meter: { fuel: FUEL, depth: 0 } });
    if (!unit) continue;
    units.push(unit);
    for (const dependency of unit.dependencies) wanted.add(dependency.folder);
  }
  return units;
}

/** By folder. A `terragrunt.hcl` that others include is no unit. */
export async function readUnits(
  folders: readonly string[],
  { text: textOf, isOutside }: Pick<DataFiles, 'text' | 'isOutside'>,
  disk: DiskPlace,
  documents: DecodedDocuments,
): Promise<Map<string, Unit>> {
  const needed = new Set<Library>();
  const parsedFiles = new Map<string, ParsedFile | undefined>();
  const parseFile = (path: string): ParsedFile | undefined => {
    const text = textOf(path);
    const parsed = text === undefined ? undefined : parseHcl(path, text);
    for (const library of parsed?.calls.flatMap((call) => librariesFor([call])) ?? []) needed.add(library);
    return parsed;
  };
  const parse = (path: string): ParsedFile | undefined => remembered(parsedFiles, path, () => parseFile(path));
  const dataFiles: DataFiles = {
    isOutside: (path) => isOutside(path.startsWith('~') ? path : pathInWorkspace(disk, '.', path)),
    text: (path) => textOf(pathInWorkspace(disk, '.', path)),
    find: () => [],
  };

  // Which functions are needed shows only once the includes have been followed, and one may lead to more includes.
  for (;;) {
    const loaded = needed.size;
    const runtime = { functions: await loadFunctions(needed), dataFiles, documents };
    const units = readWithDependencies(folders, { disk, textOf, parse, runtime });
    if (needed.size > loaded) continue;
    const included = new Set(units.flatMap(({ includes }) => includes));
    const own = units.filter(({ folder }) => !included.has(joinPath(folder, UNIT_FILE)));
    return new Map(own.map((unit) => [unit.folder, unit]));
  }
}
