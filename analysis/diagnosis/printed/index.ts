import type { Analysis } from '../analysis.js';
import type { Summary } from '../report.js';
import { describeErrors } from './errors.js';
import { printoutWith } from './printouts.js';
import { describeTimeline } from './timeline.js';

export { printoutsIn, printoutWith } from './printouts.js';

/** What the printed text adds to a report. */
export function describePrinted(analysis: Analysis): Pick<Summary, 'reported' | 'timeline'> {
  const { printouts } = analysis;
  if (!printouts.length) return {};
  const run = printoutWith(printouts, 'run')?.run;
  return { reported: describeErrors(analysis), timeline: run && describeTimeline(analysis, run) };
}
