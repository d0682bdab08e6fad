// Keeps the history true when files are changed from outside it.
import type { Files } from '../../parser/index.js';
import { differingPaths } from '../editing/index.js';
import { applyChange, changeBetween, pathsIn, type FilesChange } from './files-change.js';
import type { Step } from './workbench.js';

function only({ edits, removed }: FilesChange, isKept: (path: string) => boolean): FilesChange {
  return { edits: edits.filter(({ file }) => isKept(file)), removed: removed.filter(isKept) };
}

const pick = (files: Files, paths: readonly string[]): Files =>
  new Map([...files].filter(([path]) => paths.includes(path)));

/**
 * A step's edits fit only the text that they were made for. So for each rewritten file, the nearest step that
 * `isPrecious` is made to lead from the new text to where it led, and the steps before it forget the file.
 */
function rebase(steps: readonly Step[], before: Files, after: Files, isPrecious: (step: Step) => boolean): Step[] {
  const otherWorkspaces = steps.findLastIndex(({ action }) => action === 'open') + 1;
  const adrift = new Set(differingPaths(before, after));
  const isAdrift = (path: string): boolean => adrift.has(path);
  let texts: Files = new Map([...before].filter(([path]) => adrift.has(path)));
  const rebased: Step[] = [];
  for (const step of steps.slice(otherWorkspaces).reverse()) {
    const touching = only(step.files, isAdrift);
    const rest = only(step.files, (path) => !isAdrift(path));
    texts = applyChange(texts, touching);
    const rejoined = isPrecious(step) ? pathsIn(touching) : [];
    const bridge = changeBetween(pick(after, rejoined), pick(texts, rejoined));
    for (const path of rejoined) adrift.delete(path);
    const files = { edits: [...rest.edits, ...bridge.edits], removed: [...rest.removed, ...bridge.removed] };
    if (pathsIn(files).length) rebased.push({ ...step, files, choices: { ...step.choices, simulation: [] } });
  }
  return [...steps.slice(0, otherWorkspaces), ...rebased.reverse()];
}

/** Text that gave way in a conflict is nowhere else. */
export const rebasePast = (steps: readonly Step[], before: Files, after: Files): Step[] =>
  rebase(steps, before, after, ({ action }) => action === 'reload');

/** Nor is text that was taken back. */
export const rebaseFuture = (steps: readonly Step[], before: Files, after: Files): Step[] =>
  rebase(steps, before, after, () => true);
