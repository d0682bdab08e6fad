import picomatch from 'picomatch/posix';
import { joinPath } from '../../../../parser/index.js';
import { list } from '../../containers.js';
import { toSet } from '../../unify.js';
import { constant, opaque } from '../../value.js';
import { workspacePathOf } from '../files.js';
import { each, strict, text, type FunctionTable } from '../signature.js';

/** Files that were handed over one by one cannot show that a folder has no match, so no source is trusted with that. */
const fileset = strict((args, { name, environment }) => {
  const [folder, pattern] = each(args, text) ?? [];
  if (folder === undefined || pattern === undefined) return undefined;
  // The folders that the pattern starts with need no search.
  const start = /^([^*?[{\\/]+\/)*/.exec(pattern)?.[0] ?? '';
  const rest = pattern.slice(start.length);
  const matches = picomatch(rest, { dot: true, noextglob: true, nonegate: true });
  const isDeep = rest.includes('/') || rest.includes('**');
  const { dataFiles } = environment.surroundings.runtime;
  const found = dataFiles.find(workspacePathOf(joinPath(folder, start), environment), isDeep, (path) => matches(path));
  const paths = found.map((path) => joinPath(start, path));
  return paths.length ? toSet(list(paths.map(constant))) : opaque({ kind: 'file-not-open', call: name, path: pattern });
});

export const FUNCTIONS: FunctionTable = { fileset };
