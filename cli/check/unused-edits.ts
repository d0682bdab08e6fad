// Edits that may change a root's plan, and that no forecast takes in.
import { join } from 'node:path';
import { folderOfScope, unlessUnreadable, type Analysis } from '../../analysis/index.js';
import { isVariablesPath, isWithinFolder } from '../../parser/index.js';
import { portablePath, realTarget } from '../paths.js';
import type { GitTree } from '../sources/git.js';

const VARIABLE_FILE = /\.tfvars(\.json)?$/;
/** At the start of a line, or quoted as in JSON. */
const SETTING = /^([\w-]+)[ \t]*=|"([\w-]+)"\s*:/gm;

/** The variable files that the branch edits, by their paths from `base`. */
export function editedVariableFiles({ top, blobs }: GitTree, base: string): string[] {
  const edited = [...blobs].filter(([path, { isChanged }]) => isChanged && VARIABLE_FILE.test(path));
  return edited.map(([path]) => portablePath(realTarget(base), join(top, path)));
}

/** A file is taken to be for the nearest root above it, or failing that for any root with a variable that it sets. */
export function unusedFileCaveats(edited: readonly string[], { project, root, subject }: Analysis): string[] {
  if (!subject.evaluated) return [];
  const { configuration, steady } = subject.evaluated;
  const given = new Set(steady.given.variables?.flatMap((setting) => ('file' in setting ? setting.file : [])));
  const isForRoot = (path: string): boolean => {
    const above = project.survey.roots.filter((each) => isWithinFolder(path, each));
    const nearest = above.sort((a, b) => b.length - a.length)[0];
    if (nearest !== undefined && nearest !== root) return false;
    const text = unlessUnreadable(() => project.source.read(path)) ?? '';
    const names = [...text.matchAll(SETTING)].map(([, plain, quoted]) => plain ?? quoted ?? '');
    return names.some((name) => configuration.root.module?.declarations.has(`var.${name}`));
  };
  const unused = edited.filter((path) => !given.has(path) && !isVariablesPath(path) && isForRoot(path));
  return unused.map(
    (path) => `\`${path}\` is edited, and what that does is not foretold. Give it with \`--var-file\`.`,
  );
}

/** A module that lies in a submodule which is not at hand looks the same in both revisions. */
export function submoduleCaveats({ top, lost }: GitTree, { project, subject }: Analysis): string[] {
  if (!lost.size || !subject.evaluated) return [];
  const scopes = [...subject.evaluated.configuration.scopes.values()];
  const missing = scopes.flatMap((scope) => (scope.module ? [] : (folderOfScope(scope) ?? [])));
  const base = realTarget(project.source.place.folder);
  return [...lost.keys()]
    .filter((path) => missing.some((folder) => isWithinFolder(folder, portablePath(base, join(top, path)))))
    .map((path) => `The submodule \`${path}\` is at another commit, and what that does is not foretold. Check it out.`);
}
