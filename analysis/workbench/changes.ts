import { inputKind, isBorrowedPath, isConfigurationPath, type Files } from '../../parser/index.js';
import { differingPaths } from '../editing/index.js';
import type { Workspace } from './workbench.js';

export interface ChangedFile {
  readonly path: string;
  /** Undefined for a new file. */
  readonly before: string | undefined;
  /** Undefined for a deleted one. */
  readonly after: string | undefined;
}

/** What a patch starts from. Text that was typed from nothing counts as opened until the first fix is applied. */
export function patchBase({
  origin,
  opened,
  files,
  applied,
}: Pick<Workspace, 'origin' | 'opened' | 'files' | 'applied'>): Files {
  if (origin !== 'typed' || applied.length) return opened;
  return new Map([...files].map(([path, text]) => [path, opened.get(path) ?? text]));
}

/** What informs a diagnosis, and has no place in the user's repository. */
function isEvidence(path: string, text: string): boolean {
  if (isBorrowedPath(path) || /(^|\/)cycle-error(-\d+)?\.txt$/.test(path)) return true;
  return !isConfigurationPath(path) && ['cycle-error', 'transcript', 'dot', 'plan-outline'].includes(inputKind(text));
}

/** The user's own files that differ. */
export function changedFiles(before: Files, after: Files): ChangedFile[] {
  const changed = differingPaths(before, after).map((path) => ({
    path,
    before: before.get(path),
    after: after.get(path),
  }));
  return changed.filter(({ path, before: old, after: current }) => !isEvidence(path, current ?? old ?? ''));
}

/** One side of some changes. */
export function filesAt(side: 'before' | 'after', changes: readonly ChangedFile[]): Files {
  return new Map(changes.flatMap(({ path, [side]: text }) => (text === undefined ? [] : [[path, text]])));
}
