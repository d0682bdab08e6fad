import { listed } from '../../analysis/index.js';
import { holdsMask, variableFilesOf, type Inputs, type Restored } from '../../analysis/sharing/index.js';
import { heldVariableFiles, type PlacedPlan, type Workbench } from '../../analysis/workbench/index.js';
import type { Notice } from '../workspace/index.js';

export function aboutSimulation({ hasLostSimulation }: Pick<Restored, 'hasLostSimulation'>): string[] {
  return hasLostSimulation ? ['The stored simulation no longer fits the text, so it was left out.'] : [];
}

export function aboutMasks({ files }: Inputs): string[] {
  const isMasked = [...files.values()].some(holdsMask);
  return isMasked ? ['Secrets were replaced by `masked-…`, so do not apply this text as it is.'] : [];
}

export function aboutValues(inputs: Inputs): string[] {
  const paths = [...variableFilesOf(inputs)].filter((path) => inputs.files.has(path));
  if (!paths.length) return [];
  return [`Only this tab keeps ${listed(paths)}, and links leave out variable files unless you ask.`];
}

/** They stay where they are until there is a change to store, since they may be nowhere else. */
export function aboutOlderDraft(bench: Workbench): Notice | undefined {
  const paths = [...heldVariableFiles(bench)];
  if (!paths.length) return undefined;
  return {
    tone: 'plain',
    text: `This browser has stored ${listed(paths)}. From your next change on, only this tab keeps variable files.`,
  };
}

export function aboutPlans(plans: readonly PlacedPlan[]): string[] {
  const [first, another] = plans;
  if (!first) return [];
  const dropped = 'Values were dropped while the plan was read: only its source, addresses and actions are kept.';
  if (first.wasChosen && !another) return [dropped];
  const names = listed(plans.map(({ name }) => name));
  return [`${names} ${another ? 'are plans. Choose one' : 'is a plan. Choose it'} under Root.`, dropped];
}

export function aboutSkipped(paths: readonly string[]): string[] {
  return paths.length ? [`Skipped, and not stored: ${listed(paths)}.`] : [];
}
