// Keeps the history true when files are changed from outside it.
import type { Files } from '../../parser/index.js';
import { differingPaths } from '../editing/index.js';
import type { SimulatedStep } from '../sharing/index.js';
import { applyChange, changeBetween, pathsIn, type FilesChange } from './files-change.js';
import type { Step } from './workbench.js';

function only({ edits, removed }: FilesChange, isKept: (path: string) => boolean): FilesChange {
  return { edits: edits.filter(({ file }) => isKept(file)), removed: removed.filter(isKept) };
}

const pick = (files: Files, paths: readonly string[]): Files =>
  new Map([...files].filter(([path]) => paths.includes(path)));

export function editsAny(simulation: readonly SimulatedStep[], paths: readonly string[]): boolean {
  return simulation.some(({ edits }) => edits.some(({ file }) => paths.includes(file)));
}

/**
 * A step's edits fit only the text that they were made for, so steps forget a rewritten file. But text that gave way
 * to the disk's is nowhere else: the nearest such step is made to lead from the new text to where it led.
 */
export function rebase(steps: readonly Step[], before: Files, after: Files): Step[] {
  const otherWorkspaces = steps.findLastIndex(({ action }) => action === 'open') + 1;
  const adrift = new Set(differingPaths(before, after));
  const isAdrift = (path: string): boolean => adrift.has(path);
  let texts: Files = new Map([...before].filter(([path]) => adrift.has(path)));
  const rebased: Step[] = [];
  for (const step of steps.slice(otherWorkspaces).reverse()) {
    const touching = only(step.files, isAdrift);
    const rest = only(step.files, (path) => !isAdrift(path));
    texts = applyChange(texts, touching);
    const rejoined = step.action === 'reload' ? pathsIn(touching) : [];
    const bridge = changeBetween(pick(after, rejoined), pick(texts, rejoined));
    for (const path of rejoined) adrift.delete(path);
    const files = { edits: [...rest.edits, ...bridge.edits], removed: [...rest.removed, ...bridge.removed] };
    const simulation = editsAny(step.choices.simulation, [...adrift]) ? [] : step.choices.simulation;
    if (pathsIn(files).length || simulation.length)
      rebased.push({ ...step, files, choices: { ...step.choices, simulation } });
  }
  return [...steps.slice(0, otherWorkspaces), ...rebased.reverse()];
}
