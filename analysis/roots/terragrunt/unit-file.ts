import { fileName, folderOf, joinPath, STACK_FILE, type Attribute, type Block } from '../../../parser/index.js';
import {
  applySteps,
  evaluateAttribute,
  failure,
  mapping,
  OPAQUE,
  stringOf,
  type Environment,
  type Surroundings,
  type Value,
} from '../../evaluate/index.js';
import { pathInWorkspace } from '../place.js';
import { exposed, lazyObject } from './exposed.js';
import { featureDefaultsIn, featureOf } from './features.js';
import { FUNCTIONS } from './functions.js';
import type { Include, Repository, Standpoint, UnitContext, UnitFile } from './model.js';
import { blocksOf, localsOf, settingOf } from './sections.js';
import { unitFileIn } from './stacked-files.js';

const FUEL = 200_000;
const DEEPEST_READ = 8;
const VALUES_FILE = 'terragrunt.values.hcl';

export const isValuesFile = (path: string): boolean => fileName(path) === VALUES_FILE;

export function contextOf(repository: Repository, unit: string): UnitContext {
  return {
    ...repository,
    unit,
    meter: { fuel: FUEL, depth: 0 },
    guesses: { count: 0 },
    features: new Map(),
    overriding: new Set(),
    diagnostics: [],
  };
}

/** What a stack gives to the files of one folder. */
function valuesIn(context: UnitContext, folder: string, depth: number): Value | undefined {
  const given = context.files.copies.get(folder)?.values;
  if (given) return given;
  if (depth >= DEEPEST_READ) return OPAQUE;
  const file = openUnitFile(context, joinPath(folder, VALUES_FILE), { folder, isIncluded: true, depth: depth + 1 });
  if (!file) return undefined;
  const { attributes, diagnostics } = file.parsed;
  if (diagnostics.length) return OPAQUE;
  return mapping(new Map([...attributes].map(([name, attribute]) => [name, file.evaluate(attribute)])), 'object');
}

function readConfig(context: UnitContext, asked: string, depth: number): Value | undefined {
  if (depth >= DEEPEST_READ || fileName(asked) === STACK_FILE) return OPAQUE;
  if (isValuesFile(asked)) return valuesIn(context, folderOf(asked), depth);
  const path = unitFileIn(context.files, asked) ?? asked;
  const file = openUnitFile(context, path, { folder: folderOf(path), isIncluded: false, depth: depth + 1 });
  return file && exposed(file.parsed.diagnostics.length ? undefined : file);
}

function exposedIncludes(includes: readonly Include[]): Value {
  const [first, another] = includes;
  if (first && !another && !first.block.labels.length) return exposed(first.file);
  return mapping(new Map(includes.map(({ block, file }) => [block.labels[0] ?? '', exposed(file)])), 'object');
}

/** Undefined where there is no such file. Its locals and values are its own: an include shares neither. */
export function openUnitFile(
  context: UnitContext,
  path: string,
  at: Standpoint = { folder: context.unit, isIncluded: false, depth: 0 },
): UnitFile | undefined {
  const parsed = context.parse(context.files.originalOf(path));
  if (!parsed) return undefined;
  const locals = localsOf(parsed);
  const features = featureDefaultsIn(parsed);
  const known = new Map<Attribute, Value>();
  let includes: readonly Include[] | undefined;

  const definedBy = (definition: Attribute | undefined): Value | undefined => {
    if (definition && !known.has(definition)) {
      // This stands while it is worked out, so that a loop of definitions ends.
      known.set(definition, OPAQUE);
      known.set(definition, file.evaluate(definition));
    }
    return definition && known.get(definition);
  };
  const rootValue = (root: string): Value | undefined => {
    switch (root) {
      case 'local':
        return lazyObject((name) => definedBy(locals.get(name)));
      case 'feature':
        return lazyObject((name) => featureOf(context, name, definedBy(features.get(name))));
      case 'values':
        return valuesIn(context, folderOf(path), at.depth) ?? failure('bad-reference', root);
      case 'include':
        return exposedIncludes(file.includes());
      default:
        return undefined;
    }
  };
  const readInclude = (block: Block): Include => {
    const written = stringOf(settingOf(file, block, 'path')?.value);
    const included = written && pathInWorkspace(context.disk, at.folder, written);
    return { block, file: included ? openUnitFile(context, included, { ...at, isIncluded: true }) : undefined };
  };
  const read = (other: string): Value | undefined => readConfig(context, other, at.depth);

  const surroundings: Surroundings = {
    meter: context.meter,
    runtime: context.runtime,
    // Terraform's own functions read from the folder of the file that calls them.
    folder: folderOf(path),
    resolve: ({ root, steps }, inner) => applySteps(rootValue(root) ?? OPAQUE, steps, inner),
    call: (name, args) => FUNCTIONS.get(name)?.({ context, file, at, read }, args),
  };
  const environment: Environment = { surroundings, file: path, names: undefined, repeats: 1 };
  const file: UnitFile = {
    path,
    parsed,
    evaluate: (attribute) => evaluateAttribute(attribute, environment),
    locals: () => mapping(new Map([...locals].map(([name, local]) => [name, definedBy(local) ?? OPAQUE])), 'object'),
    includes() {
      if (includes) return includes;
      includes = [];
      // Terragrunt allows one level of includes.
      if (!at.isIncluded) includes = blocksOf(parsed, 'include').map(readInclude);
      return includes;
    },
  };
  return file;
}
