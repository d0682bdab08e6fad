import picomatch from 'picomatch/posix';
import { joinPath } from '../../../../parser/index.js';
import { list } from '../../containers.js';
import { isSensitive } from '../../sensitivity.js';
import { toSet } from '../../unify.js';
import { constant, opaque, type Value } from '../../value.js';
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
  const top = workspacePathOf(joinPath(folder, start), environment);
  const unread = (kind: 'file-outside' | 'file-not-open', path: string): Value =>
    opaque({ kind, call: name, path: args.some(isSensitive) ? undefined : path });
  if (dataFiles.isOutside(top)) return unread('file-outside', joinPath(folder, start));
  const found = dataFiles.find(top, isDeep, (path) => matches(path));
  const linkedOut = found.find((path) => dataFiles.isOutside(joinPath(top, path)));
  if (linkedOut !== undefined) return unread('file-outside', joinPath(folder, start, linkedOut));
  const paths = found.map((path) => joinPath(start, path));
  return paths.length ? toSet(list(paths.map(constant))) : unread('file-not-open', pattern);
});

export const FUNCTIONS: FunctionTable = { fileset };
