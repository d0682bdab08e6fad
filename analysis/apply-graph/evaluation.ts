import type { Attribute, Configuration } from '../../parser/index.js';
import { createRun, type Given, type Run } from '../predict/index.js';

/** What evaluating the plan's source takes. */
export interface Evaluation {
  readonly given: Given;
  /** The ids of the root's variables whose value in the plan is not at hand. */
  readonly hiddenVariables: readonly string[];
  /** The defaults that the plan had, whatever a variable file says. */
  readonly defaults?: ReadonlyMap<string, Attribute>;
}

export function evaluatorOf(configuration: Configuration, { given, hiddenVariables, defaults }: Evaluation): Run {
  return createRun(configuration, { start: 'steady', replace: [], change: hiddenVariables }, given, defaults);
}
