import { folderOf, joinPath, UNIT_FILE, type Block, type ParsedFile, type Body } from '../../../parser/index.js';
import {
  applySteps,
  constant,
  evaluateAttribute,
  mapping,
  OPAQUE,
  stringOf,
  type Environment,
  type FunctionRuntime,
  type Meter,
  type Surroundings,
  type Value,
} from '../../evaluate/index.js';
import { absolutePath, foldersAbove, pathBetween, pathInWorkspace, type DiskPlace } from '../place.js';

/** What evaluating any of a unit's files needs. */
export interface UnitContext {
  readonly disk: DiskPlace;
  readonly unit: string;
  readonly textOf: (path: string) => string | undefined;
  readonly parse: (path: string) => ParsedFile | undefined;
  readonly meter: Meter;
  readonly runtime: FunctionRuntime;
}

/** One file, evaluated on demand. */
export interface UnitFile {
  readonly path: string;
  readonly parsed: ParsedFile;
  readonly valueOf: (body: Body | undefined, name: string) => Value | undefined;
  readonly locals: () => Value;
  readonly includes: () => readonly Include[];
}

export interface Include {
  readonly block: Block;
  /** Undefined when its path cannot be told, or is not among the files. */
  readonly file: UnitFile | undefined;
}

interface Standpoint {
  /** The folder that `get_terragrunt_dir` gives. */
  readonly folder: string;
  readonly isIncluded: boolean;
  readonly depth: number;
}

const DEEPEST_READ = 8;

export const blocksOf = ({ parsed }: UnitFile, type: string): Block[] =>
  parsed.blocks.filter((block) => block.type === type);

function exposed(file: UnitFile | undefined): Value {
  if (!file) return OPAQUE;
  const get = (name: string): Value =>
    name === 'locals' ? file.locals() : (name === 'inputs' && file.valueOf(file.parsed, name)) || OPAQUE;
  return mapping(new Map(), 'object', { get, sample: OPAQUE });
}

/** Terragrunt's own functions. Nothing is executed, so `run_cmd`, `get_env` and their like stay undecided. */
function callFunction(
  context: UnitContext,
  file: UnitFile,
  at: Standpoint,
  name: string,
  args: readonly Value[],
): Value | undefined {
  const { disk, unit } = context;
  const [written, fallback] = [stringOf(args[0]), args[1]];
  const absolute = (path: string | undefined): Value =>
    path === undefined ? OPAQUE : constant(absolutePath(disk, path));
  const between = (from: string | undefined, to: string | undefined): Value =>
    from === undefined || to === undefined ? OPAQUE : constant(pathBetween(disk, from, to));
  const parentFolder = (): string | undefined => {
    const includes = at.isIncluded ? [] : file.includes();
    if (!includes.length) return folderOf(file.path);
    const path = includes.find(({ block }) => written === undefined || block.labels[0] === written)?.file?.path;
    return path && folderOf(path);
  };

  switch (name) {
    case 'get_terragrunt_dir':
      return absolute(at.folder);
    case 'get_original_terragrunt_dir':
      return absolute(unit);
    case 'get_parent_terragrunt_dir':
      return absolute(parentFolder());
    case 'get_repo_root':
      return absolute(disk.repository);
    case 'get_path_from_repo_root':
      return between(disk.repository, at.folder);
    case 'get_path_to_repo_root':
      return between(at.folder, disk.repository);
    case 'path_relative_to_include':
      return between(parentFolder(), at.folder);
    case 'path_relative_from_include':
      return between(at.folder, parentFolder());
    case 'abspath':
      return absolute(written && pathInWorkspace(disk, at.folder, written));
    case 'find_in_parent_folders': {
      const wanted = args.length ? written : UNIT_FILE;
      if (wanted === undefined) return OPAQUE;
      const paths = foldersAbove(disk, at.folder).map((folder) => joinPath(folder, wanted));
      // It finds folders too, and those that matter here are units.
      const found = paths.find(
        (path) => (context.textOf(path) ?? context.textOf(joinPath(path, UNIT_FILE))) !== undefined,
      );
      return found === undefined ? (fallback ?? OPAQUE) : absolute(found);
    }
    case 'read_terragrunt_config': {
      if (written === undefined || at.depth >= DEEPEST_READ) return OPAQUE;
      const path = pathInWorkspace(disk, at.folder, written);
      const read = openUnitFile(context, path, { folder: folderOf(path), isIncluded: false, depth: at.depth + 1 });
      return read ? exposed(read) : (fallback ?? OPAQUE);
    }
    default:
      return undefined;
  }
}

export function openUnitFile(context: UnitContext, path: string, at: Standpoint): UnitFile | undefined {
  const parsed = context.parse(path);
  if (!parsed) return undefined;
  const definitions = new Map(
    parsed.blocks.flatMap(({ type, attributes }) => (type === 'locals' ? [...attributes] : [])),
  );
  const values = new Map<string, Value>();
  let includes: readonly Include[] | undefined;

  const local = (name: string): Value | undefined => {
    const definition = definitions.get(name);
    if (definition && !values.has(name)) {
      // This stands while it is worked out, so that a loop of locals ends.
      values.set(name, OPAQUE);
      values.set(name, evaluateAttribute(definition, environment));
    }
    return values.get(name);
  };
  const rootValue = (root: string): Value => {
    if (root === 'local') return mapping(new Map(), 'object', { get: local, sample: OPAQUE });
    if (root !== 'include') return OPAQUE;
    const [bare] = file.includes().filter(({ block }) => !block.labels.length);
    if (bare) return exposed(bare.file);
    return mapping(new Map(file.includes().map((each) => [each.block.labels[0] ?? '', exposed(each.file)])), 'object');
  };
  const readInclude = (block: Block): Include => {
    const written = stringOf(file.valueOf(block, 'path'));
    const included = written && pathInWorkspace(context.disk, at.folder, written);
    return { block, file: included ? openUnitFile(context, included, { ...at, isIncluded: true }) : undefined };
  };

  const surroundings: Surroundings = {
    meter: context.meter,
    runtime: context.runtime,
    // Terraform's own functions read from the folder of the file that calls them.
    folder: folderOf(path),
    resolve: ({ root, steps }, inner) => applySteps(rootValue(root), steps, inner),
    call: (name, args) => callFunction(context, file, at, name, args),
  };
  const environment: Environment = { surroundings, file: path, names: undefined, repeats: 1 };
  const file: UnitFile = {
    path,
    parsed,
    valueOf(body, name) {
      const attribute = body?.attributes.get(name);
      return attribute && evaluateAttribute(attribute, environment);
    },
    locals: () => mapping(new Map([...definitions.keys()].map((name) => [name, local(name) ?? OPAQUE])), 'object'),
    includes() {
      if (includes) return includes;
      includes = [];
      // Terragrunt allows one level of includes.
      if (!at.isIncluded) includes = blocksOf(file, 'include').map(readInclude);
      return includes;
    },
  };
  return file;
}
