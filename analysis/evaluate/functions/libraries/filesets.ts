import { list } from '../../containers.js';
import { toSet } from '../../unify.js';
import { constant, opaque } from '../../value.js';
import { matchingPaths } from '../../globs.js';
import { workspacePathOf } from '../files.js';
import { each, strict, text, type FunctionTable } from '../signature.js';

/** Whoever opens a folder adds all the files that a pattern matches, or none. */
const fileset = strict((args, { name, environment }) => {
  const [folder, pattern] = each(args, text) ?? [];
  if (folder === undefined || pattern === undefined) return undefined;
  const paths = matchingPaths(environment.surroundings.files.keys(), workspacePathOf(folder, environment), pattern);
  return paths.length ? toSet(list(paths.map(constant))) : opaque({ kind: 'file-not-open', call: name, path: pattern });
});

export const FUNCTIONS: FunctionTable = { fileset };
