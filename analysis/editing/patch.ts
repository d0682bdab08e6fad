import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import type { Files } from '../../parser/index.js';
import { changedPaths, differingPaths } from './text-edits.js';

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

export interface FileDiff {
  readonly path: string;
  readonly isNew: boolean;
  /** The new text. */
  readonly text: string;
  /** Each line starts with `+`, `-`, a space, or `@` between hunks. */
  readonly lines: readonly string[];
}

const MOST_DIFF_LINES = 3000;

/** The difference in each file that is new or changed, to be shown. */
export function diffsBetween(before: Files, after: Files): FileDiff[] {
  return changedPaths(before, after).map((path) => {
    const text = after.get(path) ?? '';
    const options = { context: 2, maxEditLength: MOST_DIFF_LINES };
    const patch = structuredPatch(path, path, before.get(path) ?? '', text, '', '', options);
    const lines = patch?.hunks.flatMap((hunk) => [
      `@line ${hunk.oldStart}`,
      ...hunk.lines.filter((line) => !line.startsWith('\\')),
    ]) ?? ['@Too much differs to be shown.'];
    return { path, text, isNew: !before.has(path), lines: lines.slice(0, MOST_DIFF_LINES) };
  });
}
