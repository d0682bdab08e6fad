import type { PrintedError, PrintedRun } from '../../../parser/index.js';
import type { Analysis } from '../analysis.js';
import type { Suspicion } from './run-report.js';

/** Undefined where the run has no failed step for this error. */
export function suspicionOf(_analysis: Analysis, _error: PrintedError, _run: PrintedRun): Suspicion | undefined {
  return undefined;
}
