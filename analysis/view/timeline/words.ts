import type { StepAction } from '../../../parser/index.js';
import type { TimedStep, TimelineReport } from '../../diagnosis/index.js';
import { counted, withCommas } from '../../editing/index.js';
import { duration } from '../../timeline/index.js';
import { lengthOf } from '../../timeline/index.js';
import type { TimelineRow } from './rows.js';

export const ACTION_WORDS: Readonly<Record<StepAction, string>> = {
  create: 'create',
  update: 'update',
  delete: 'destroy',
  read: 'read',
};

/** From the first start to the last end. */
export function spanOf(steps: readonly TimedStep[]): { readonly start: number; readonly end: number } {
  const end = lengthOf(steps);
  return { start: steps[0]?.start ?? 0, end };
}

/** How many of them are special, as `2 failed` and `1 on the critical path`. */
function marksIn(steps: readonly TimedStep[]): string[] {
  const counts: [string, number][] = [
    ['failed', steps.filter(({ outcome }) => outcome === 'failed').length],
    ['unfinished', steps.filter(({ outcome }) => outcome === 'unfinished').length],
    ['on the critical path', steps.filter(({ isCritical }) => isCritical).length],
  ];
  return counts.filter(([, count]) => count).map(([mark, count]) => `${withCommas(count)} ${mark}`);
}

/** What is written beside a bar. A log shows only the least that a step took if it did not end well. */
export function timeOn(steps: readonly TimedStep[]): string {
  const { start, end } = spanOf(steps);
  const time = duration(end - start);
  const outcome = (steps.length === 1 && steps[0]?.outcome) || 'done';
  if (outcome === 'done') return time;
  return end - start < 1 ? outcome : `${time}, ${outcome}`;
}

/** All that a row shows, for a screen reader and under the pointer. */
export function describeRow({ address, steps, fold, isSlice }: TimelineRow): string {
  const { start, end } = spanOf(steps);
  const times = `began at ${duration(start)}, took ${duration(end - start)}`;
  const [step] = steps;
  if (fold || !step) {
    const facts = [counted(steps.length, 'step'), times, ...marksIn(steps)];
    return `${address}${isSlice ? ' and others' : ''}: ${facts.join(', ')}`;
  }
  const facts = [
    ACTION_WORDS[step.action] + (step.deposed ? ' the old object' : ''),
    times,
    step.outcome !== 'done' && step.outcome,
    step.isCritical && 'on the critical path',
    !!step.held && `held back for ${duration(step.held)} by parallelism`,
  ];
  return `${address}: ${facts.filter(Boolean).join(', ')}`;
}

export function timelineTitle({ isDestroy, seconds, steps, actualSeconds }: TimelineReport): string {
  const run = isDestroy ? 'destroy' : 'apply';
  const size = `${counted(steps.length, 'step')} in ${seconds < 1 ? 'less than a second' : duration(seconds)}`;
  if (actualSeconds === undefined) return `The ${run}: ${size}`;
  const saved = actualSeconds - seconds;
  return `Simulated ${run}: ${size}, ${saved < 0.5 ? 'no sooner' : `${duration(saved)} sooner`}`;
}

/** Which of what is drawn the log does not say. */
export function inferredIn({ areStartsInferred, isPathInferred, criticalPath }: TimelineReport): string | undefined {
  const hasInferredPath = isPathInferred && criticalPath.length > 0;
  if (areStartsInferred) return hasInferredPath ? 'Starts and critical path are inferred' : 'Starts are inferred';
  return hasInferredPath ? 'The critical path is inferred' : undefined;
}

/** What has no row of its own. */
export function hiddenIn(rows: readonly TimelineRow[]): string | undefined {
  const folds = rows.filter(({ fold }) => fold === 'closed');
  if (!folds.length) return undefined;
  const steps = folds.flatMap((row) => row.steps);
  const marks = marksIn(steps);
  const among = marks.length ? ` (${marks.join(', ')})` : '';
  return `${counted(steps.length, 'step')}${among} are folded into ${counted(folds.length, 'row')}`;
}
