import { derivedOf, InputError, joinPath } from '../../parser/index.js';
import { listed } from '../editing/index.js';
import type { Project } from '../project/index.js';
import { analyseRoot } from './analyse-root.js';
import type { Analysis, RootChoice } from './analysis.js';
import type { Options } from './options.js';
import { rootOfError } from './root-search.js';
import { folderChoice } from './subjects/configuration/index.js';
import { SUBJECT_KINDS } from './subjects/index.js';

const listChoices = (project: Project): RootChoice[] => SUBJECT_KINDS.flatMap(({ choices }) => choices(project));

/** Every plan, root module and graph that could be diagnosed. A called module is among them once it is `chosen`. */
export function rootChoices(project: Project, chosen?: string): readonly RootChoice[] {
  const choices = derivedOf(project, listChoices);
  const isCalled = chosen !== undefined && !choices.some(({ root }) => root === chosen) && project.loader.load(chosen);
  return isCalled ? [folderChoice(chosen), ...choices] : choices;
}

/** The root that a path names, however it is spelt. */
export function findRoot(project: Project, asked: string): string | undefined {
  const spellings = [asked, joinPath(asked)];
  return spellings.find((path) => rootChoices(project, path).some(({ root }) => root === path));
}

async function usualRoot(project: Project): Promise<string> {
  const choices = rootChoices(project);
  const [first] = choices;
  if (first?.isPreferred) return first.root;
  return (await rootOfError(project)) ?? (choices.find(({ isPreferred }) => isPreferred) ?? first)?.root ?? '.';
}

async function resolveRoot(project: Project, asked: string | undefined): Promise<string> {
  const found = asked && findRoot(project, asked);
  if (found) return found;
  // Input without any root module, such as DOT, lies in the top folder.
  if (!asked || (joinPath(asked) === '.' && !project.survey.roots.length)) return usualRoot(project);
  const others = project.roots.length
    ? ` There ${project.roots.length > 1 ? 'are' : 'is'} ${listed(project.roots, 8)}.`
    : '';
  throw new InputError(`There is no root module at \`${asked}\`.${others}`);
}

/** Throws an `InputError` for a root that is not there, holds nothing to diagnose, or is past a limit. */
export async function analyse(project: Project, options: Options = {}): Promise<Analysis> {
  return analyseRoot(project, await resolveRoot(project, options.root), options);
}
