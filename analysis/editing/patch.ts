import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import type { Files } from '../../parser/index.js';
import { differingPaths } from './text-edits.js';

function headerName(files: Files, side: 'a' | 'b', path: string): string {
  if (!files.has(path)) return '/dev/null';
  // Git ends a name that holds a space with a tab.
  return `${side}/${path}${path.includes(' ') ? '\t' : ''}`;
}

/** A unified diff that `git apply` takes. An empty file that is added or deleted has no lines, and is left out. */
export function toPatch(before: Files, after: Files): string {
  return differingPaths(before, after)
    .map((path) => {
      const patch = structuredPatch(path, path, before.get(path) ?? '', after.get(path) ?? '', '', '', { context: 3 });
      if (!patch.hunks.length) return '';
      const header = `--- ${headerName(before, 'a', path)}\n+++ ${headerName(after, 'b', path)}\n`;
      return header + formatPatch(patch, OMIT_HEADERS);
    })
    .join('');
}
