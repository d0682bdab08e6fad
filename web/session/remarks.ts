import { listed } from '../../analysis/index.js';
import { holdsPrivateValues, type Restored } from '../../analysis/sharing/index.js';
import type { PlacedPlan } from '../../analysis/workbench/index.js';
import type { Files } from '../../parser/index.js';

export function aboutSimulation({ hasLostSimulation }: Pick<Restored, 'hasLostSimulation'>): string[] {
  return hasLostSimulation ? ['The stored simulation no longer fits the text, so it was left out.'] : [];
}

export function aboutValues(files: Files): string[] {
  const paths = [...files].filter(([path, text]) => holdsPrivateValues(path, text)).map(([path]) => path);
  if (!paths.length) return [];
  return [`This browser stores ${listed(paths)} with the rest. Links leave out such files unless you ask.`];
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
