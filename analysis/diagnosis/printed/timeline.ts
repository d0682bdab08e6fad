import type { PrintedRun } from '../../../parser/index.js';
import type { Analysis } from '../analysis.js';
import type { TimelineReport } from './run-report.js';

export function describeTimeline(_analysis: Analysis, { steps, clock }: PrintedRun): TimelineReport {
  const seconds = steps.reduce((most, step) => Math.max(most, step.start + step.seconds), 0);
  const isDestroy = steps.every(({ action }) => action === 'delete');
  const areStartsInferred = clock === 'inferred';
  const headline = `The run took ${seconds} s`;
  return { seconds, headline, notes: [], isDestroy, areStartsInferred, steps, criticalPath: [], dependsOn: [] };
}
