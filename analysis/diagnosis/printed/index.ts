import type { Analysis } from '../analysis.js';
import type { DataSourceReport, Summary } from '../report.js';
import { reportedIn } from './errors/index.js';
import { describeTimeline } from './timeline.js';

/** What the printed text adds to a report, and where it knows better than `predicted`. */
export function describePrinted(analysis: Analysis, predicted: readonly DataSourceReport[]): Partial<Summary> {
  const { printouts, describeTextPlan } = analysis;
  if (!printouts.length) return {};
  return {
    ...describeTextPlan?.(analysis, predicted),
    reported: reportedIn(analysis),
    timeline: describeTimeline(analysis),
  };
}
