import { isVariablesFile, type Restored } from '../../analysis/sharing/index.js';
import type { Files } from '../../parser/index.js';

const MOST_NAMED = 4;

export function named(paths: readonly string[]): string {
  const first = paths.slice(0, MOST_NAMED).map((path) => `\`${path}\``);
  return first.join(', ') + (paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '');
}

export function aboutSimulation({ hasLostSimulation }: Pick<Restored, 'hasLostSimulation'>): string[] {
  return hasLostSimulation ? ['The stored simulation no longer fits the text, so it was left out.'] : [];
}

export function aboutVariables(files: Files): string[] {
  const paths = [...files.keys()].filter(isVariablesFile);
  return paths.length
    ? [`This browser stores ${named(paths)} with the rest. Links leave out .tfvars files unless you ask.`]
    : [];
}

export function aboutSkipped(paths: readonly string[]): string[] {
  return paths.length ? [`Skipped, and not stored: ${named(paths)}.`] : [];
}
