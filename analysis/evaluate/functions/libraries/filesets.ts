import { joinPath, relativePath } from '../../../../parser/index.js';
import { list } from '../../containers.js';
import { isSensitive } from '../../sensitivity.js';
import { toSet } from '../../unify.js';
import { constant, opaque, OPAQUE, TOO_LARGE_TO_KEEP, type Value } from '../../value.js';
import { LONGEST_PATH, workspacePathOf } from '../files.js';
import { each, strict, text, type FunctionTable } from '../signature.js';
import { hasNestedBraces, hasWildcard, patternOf, splitGlob } from './globs.js';

/** Files that were handed over one by one cannot show that a folder has no match, so no source is trusted with that. */
const fileset = strict((args, context) => {
  const { name, environment } = context;
  const [folder, pattern] = each(args, text) ?? [];
  if (folder === undefined || pattern === undefined) return undefined;
  if (folder.length + pattern.length > LONGEST_PATH) return TOO_LARGE_TO_KEEP;
  // Terraform takes the folder's name for a pattern too.
  if (hasNestedBraces(pattern) || hasWildcard(folder)) return OPAQUE;
  const { start, parts } = splitGlob(pattern);
  const { dataFiles } = environment.surroundings.runtime;
  const top = workspacePathOf(joinPath(folder, start), environment);
  const unread = (kind: 'file-outside' | 'file-not-open', path: string): Value =>
    opaque({ kind, call: name, path: args.some(isSensitive) ? undefined : path });
  if (dataFiles.isOutside(top)) return unread('file-outside', joinPath(folder, start));
  const found = parts.length ? dataFiles.search?.(top, patternOf(parts, context), parts.join('/')) : undefined;
  if (found?.kind === 'leads-out') return unread('file-outside', joinPath(folder, start, found.link));
  if (found?.kind === 'too-many') return TOO_LARGE_TO_KEEP;
  if (!found?.paths.length) return unread('file-not-open', pattern);
  const way = relativePath(joinPath(folder), joinPath(folder, start));
  return toSet(list(found.paths.map((path) => constant(joinPath(way, path)))));
});

export const FUNCTIONS: FunctionTable = { fileset };
