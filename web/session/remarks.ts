import { counted, listed } from '../../analysis/index.js';
import { isVariablesFile, type Restored } from '../../analysis/sharing/index.js';
import type { Files } from '../../parser/index.js';

export function aboutSimulation({ hasLostSimulation }: Pick<Restored, 'hasLostSimulation'>): string[] {
  return hasLostSimulation ? ['The stored simulation no longer fits the text, so it was left out.'] : [];
}

export function aboutVariables(files: Files): string[] {
  const paths = [...files.keys()].filter(isVariablesFile);
  if (!paths.length) return [];
  const stored = paths.length > 2 ? counted(paths.length, 'variable file') : listed(paths);
  return [`This browser stores ${stored} with the rest. Links leave out .tfvars files unless you ask.`];
}

export function aboutSkipped(paths: readonly string[]): string[] {
  return paths.length ? [`Skipped, and not stored: ${listed(paths)}.`] : [];
}
