import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import type { Files } from '../../../parser/index.js';
import { changedPaths } from './text-edits.js';

/** A unified diff that `git apply` takes. */
export function toPatch(before: Files, after: Files): string {
  return changedPaths(before, after)
    .map((path) => {
      // Git ends a name that holds a space with a tab.
      const name = path.includes(' ') ? `${path}\t` : path;
      const patch = structuredPatch(path, path, before.get(path) ?? '', after.get(path) ?? '', '', '', { context: 3 });
      return `--- ${before.has(path) ? `a/${name}` : '/dev/null'}\n+++ b/${name}\n${formatPatch(patch, OMIT_HEADERS)}`;
    })
    .join('');
}
