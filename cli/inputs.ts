import { resolve } from 'node:path';
import { NO_INPUTS, type Inputs } from '../analysis/sharing/index.js';
import { portablePath } from './evidence.js';
import type { InputFlags, Workspace } from './workspace.js';

/** PATH, or where modules lie above it, the folder that holds them all. */
export function topOf({ base, files }: Workspace): string {
  const levelsUp = [...files.keys()].reduce((most, path) => Math.max(most, path.split('/').lastIndexOf('..') + 1), 0);
  return resolve(base, '../'.repeat(levelsUp));
}

/** Turns the workspace's paths into the page's, which never lead upwards. */
export function pathFromTop(workspace: Workspace): (path: string) => string {
  const top = topOf(workspace);
  return (path) => portablePath(top, resolve(workspace.base, path));
}

/** A workspace as the page holds it. */
export function inputsOf(
  workspace: Workspace,
  { scenario = 'first-apply', replace = [], change }: InputFlags = {},
): Inputs {
  const { files, roots } = workspace;
  const rebased = pathFromTop(workspace);
  return {
    ...NO_INPUTS,
    replace,
    files: new Map([...files].map(([path, text]) => [rebased(path), text])),
    root: rebased(roots[0] ?? '.'),
    change,
    varFiles: workspace.options.variables?.flatMap((setting) =>
      'file' in setting && files.has(setting.file) ? [rebased(setting.file)] : [],
    ),
    scenario: replace.length || change?.length ? 'replace' : scenario,
  };
}
