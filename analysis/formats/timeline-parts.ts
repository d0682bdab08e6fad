// What the command's text and Markdown both tell of a run.
import type { TimedStep, TimedWait, TimelineReport } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import { duration } from '../timeline/index.js';

const MOST_ON_PATH = 10;

const VERBS = { create: 'create', update: 'update', delete: 'destroy', read: 'read' } as const;

/** A step of the critical path, or several short ones in a row. */
export interface PathRow {
  readonly start: string;
  readonly length: string;
  readonly address?: string;
  /** Follows the address, or stands in its place. */
  readonly remark: string;
}

export const hasFailedStep = ({ steps }: TimelineReport): boolean => steps.some(({ outcome }) => outcome === 'failed');

function rowOf({ address, deposed, action, start, seconds, outcome, held }: TimedStep, isDestroy: boolean): PathRow {
  const remarks = [
    action !== (isDestroy ? 'delete' : 'create') && VERBS[action] + (deposed ? ' the old one' : ''),
    outcome !== 'done' && outcome,
    held && `waited ${duration(held)} for a slot`,
  ].filter(Boolean);
  const remark = remarks.length ? `(${remarks.join(', ')})` : '';
  return { start: duration(start), length: duration(seconds), address, remark };
}

function foldedRow(steps: readonly TimedStep[]): PathRow {
  const seconds = steps.reduce((sum, step) => sum + step.seconds, 0);
  const remark = `… ${counted(steps.length, 'more step')}`;
  return { start: duration(steps[0]?.start ?? 0), length: duration(seconds), remark };
}

/** Of a long path, the `most` steps that took longest keep a row of their own. */
export function pathRows({ steps, isDestroy }: TimelineReport, most = MOST_ON_PATH): PathRow[] {
  const path = steps.filter(({ isCritical }) => isCritical);
  const weightOf = ({ seconds, held = 0 }: TimedStep): number => seconds + held;
  const kept = new Set(path.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, most));
  const groups: TimedStep[][] = [];
  path.forEach((step, i) => {
    const before = path[i - 1];
    if (before && !kept.has(before) && !kept.has(step)) groups.at(-1)?.push(step);
    else groups.push([step]);
  });
  return groups.map((group) => (group[0] && group.length === 1 ? rowOf(group[0], isDestroy) : foldedRow(group)));
}

export const pathTitle = ({ isPathInferred }: TimelineReport): string =>
  isPathInferred ? 'Critical path, inferred' : 'Critical path';

export function priceSentence({ seconds: total }: TimelineReport, { sentence = '', seconds }: TimedWait): string {
  return `${sentence}. That \`depends_on\` added ${duration(seconds)}: without it the run takes ${duration(Math.max(0, total - seconds))}.`;
}

/** Undefined where every entry added time, and where a step's length is not known. */
export function freeWaitsSentence({ dependsOn, steps }: TimelineReport): string | undefined {
  const count = dependsOn.filter(({ seconds }) => !seconds).length;
  if (!count || steps.some(({ outcome }) => outcome !== 'done')) return undefined;
  return `No ${count < dependsOn.length ? 'other ' : ''}\`depends_on\` added time by itself.`;
}
