import {
  buildWith,
  declarationsOfKind,
  derivedOf,
  distinct,
  folderOf,
  isConfigurationPath,
  isGap,
  type Configuration,
} from '../../parser/index.js';
import { findRootCycles, type Cycle } from '../cycles/index.js';
import { loadRuntime, type Given, type Supplies } from '../predict/index.js';
import {
  dataFilesOf,
  graphOfRoots,
  graphOfUnits,
  hasUnseenFiles,
  sourceOfRoot,
  type RootGraph,
  type RootSource,
} from '../roots/index.js';
import type { Project } from './project.js';

/** One root module, ready to be evaluated. */
export interface OpenRoot {
  readonly source: RootSource;
  readonly configuration: Configuration;
  readonly given: Given;
}

/** No folder has this name, so nothing is loaded for it. */
const NO_FOLDER = '';

function suppliesOf({ dataFiles, caches: { documents, tables } }: Project): Supplies {
  return { dataFiles, documents, tables };
}

/** Throws an `InputError` for a root that is past a limit. */
export async function openRoot(project: Project, root: string): Promise<OpenRoot> {
  const source = sourceOfRoot(project.loader, root, project.survey.units.get(root), project.variables);
  const { loader, folder = NO_FOLDER, variables, inputs } = source;
  const configuration = buildWith(loader, folder, variables);
  const dataFiles = dataFilesOf(source, project.dataFiles);
  const runtime = await loadRuntime(configuration, { ...suppliesOf(project), dataFiles });
  return { source, configuration, given: { runtime, variables, inputs } };
}

/** Whether what is absent from a root may only be elsewhere. */
export function isFragment({ extent, loader, survey, skipped }: Project, root: string): boolean {
  if (extent === 'fragment' || hasUnseenFiles(loader, survey, root)) return true;
  if (skipped.some(({ path }) => folderOf(path) === root && isConfigurationPath(path))) return true;
  const { units } = survey;
  if (units.has(root)) return false;
  // It may be the module of a unit whose source cannot be told, and lack what that generates.
  return [...units.values()].some(({ moduleFolder }) => moduleFolder === undefined);
}

/** The names of a root's outputs. Undefined where some of its source is not here, or was not understood. */
export function outputsOfRoot(project: Project, root: string): string[] | undefined {
  const { loader, survey, variables, skipped } = project;
  if (!survey.roots.includes(root) || hasUnseenFiles(loader, survey, root)) return undefined;
  const source = sourceOfRoot(loader, root, survey.units.get(root), variables);
  const module = source.folder === undefined ? undefined : source.loader.load(source.folder);
  const isSkipped = skipped.some(({ path }) => [root, source.folder].includes(folderOf(path)));
  const hasGap = [...source.diagnostics, ...(module?.diagnostics ?? [])].some(isGap);
  if (!module || isSkipped || hasGap) return undefined;
  return declarationsOfKind(module, 'output').map(({ name }) => name);
}

function findUnitLoops({ survey }: Project): Cycle[] {
  return survey.units.size ? findRootCycles(graphOfUnits(survey)) : [];
}

/** The loops of Terragrunt units through any of these roots. */
export function unitLoopsThrough(project: Project, roots: readonly string[]): Cycle[] {
  return derivedOf(project, findUnitLoops).filter(({ members }) => roots.some((root) => members.includes(root)));
}

/** How these roots wait for each other. A unit that closes a loop with them is drawn too. */
export function graphBetween(project: Project, roots: readonly string[]): Promise<RootGraph> {
  const { loader, survey, variables } = project;
  const onLoops = unitLoopsThrough(project, roots).flatMap(({ members }) => members);
  return graphOfRoots(loader, { ...survey, roots: distinct([...roots, ...onLoops]) }, suppliesOf(project), variables);
}

const graphOfAll = (project: Project): Promise<RootGraph> => graphBetween(project, project.survey.roots);

/** The same between all that were seen. */
export const graphBetweenAll = (project: Project): Promise<RootGraph> => derivedOf(project, graphOfAll);
