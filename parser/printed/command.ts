// What one command has said so far.
import type { PlannedChange } from '../plan/index.js';
import type { PlanCounts, Progress, Statement } from './statement.js';

type Of<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export interface Command {
  readonly folder: string | undefined;
  readonly changes: PlannedChange[];
  readonly drift: Of<'drift'>[];
  readonly progress: Progress[];
  readonly errors: Of<'error' | 'cycle'>[];
  /** Reads before any other step. Only what follows tells whether they belong to a plan or to an apply. */
  reads: Progress[];
  counts?: PlanCounts;
  /** As `Apply complete!` counts them. */
  countedSteps?: number;
  parallelism?: number | undefined;
  hasPlan?: boolean;
  lacksHeading?: boolean;
  isJson?: boolean;
  isPartial?: boolean;
  isTargeted?: boolean;
  isInterrupted?: boolean | undefined;
  isDestroy?: boolean | undefined;
  /** It has printed its last words. */
  isOver?: boolean;
}

export const newCommand = (folder: string | undefined): Command => ({
  folder,
  changes: [],
  drift: [],
  progress: [],
  errors: [],
  reads: [],
});

function addProgress(command: Command, progress: Progress): void {
  if (progress.action === 'read' && !command.progress.length) {
    command.reads.push(progress);
    return;
  }
  for (const read of command.reads.splice(0)) command.progress.push(read);
  command.progress.push(progress);
}

export function addStatement(command: Command, statement: Statement): void {
  if (['refresh', 'plan', 'change', 'counts'].includes(statement.kind)) command.reads = [];
  if (['plan', 'change', 'counts'].includes(statement.kind)) command.hasPlan = true;
  switch (statement.kind) {
    case 'command':
      command.parallelism = statement.parallelism;
      command.isDestroy = statement.isDestroy;
      return;
    case 'plan':
      command.isPartial ||= !!statement.isPartial;
      return;
    case 'drift':
      command.drift.push(statement);
      return;
    case 'change':
      if (statement.change) command.changes.push(statement.change);
      command.lacksHeading ||= !statement.change || !!statement.lacksHeading;
      command.isJson ||= !!statement.isJson;
      return;
    case 'counts':
      command.counts ??= statement.counts;
      command.isDestroy ||= statement.isDestroy;
      return;
    case 'targeted':
      command.isTargeted = true;
      return;
    case 'destroying':
      command.isDestroy = true;
      return;
    case 'interrupted':
      command.isInterrupted = true;
      return;
    case 'planned':
      command.isOver = true;
      return;
    case 'applied':
      command.isOver = true;
      // The signal came too late to stop anything.
      command.isInterrupted = undefined;
      command.countedSteps = statement.steps;
      command.isDestroy ||= statement.isDestroy;
      for (const read of command.reads.splice(0)) command.progress.push(read);
      return;
    case 'progress':
      return addProgress(command, statement);
    case 'error':
    case 'cycle':
      command.errors.push(statement);
      return;
    case 'version':
    case 'folder':
    case 'refresh':
      return;
  }
}
