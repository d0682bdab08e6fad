// Parts the statements of one stream by the command that printed them.
import type { PlannedChange } from '../plan/model.js';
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
  parallelism?: number | undefined;
  hasPlan?: boolean;
  lacksHeading?: boolean;
  isJson?: boolean;
  isPartial?: boolean;
  isTargeted?: boolean;
  isDestroy?: boolean | undefined;
  /** It has printed its last words. */
  isOver?: boolean;
}

const newCommand = (folder: string | undefined): Command => ({
  folder,
  changes: [],
  drift: [],
  progress: [],
  errors: [],
  reads: [],
});

const isPastPlanning = ({ isOver, progress, errors }: Command): boolean =>
  !!isOver || progress.length > 0 || errors.length > 0;

/** A comment may give the counts before the changes, so they end a plan only after those. */
function hasWholePlan({ counts, changes }: Command): boolean {
  return !!counts && (changes.length > 0 || counts.add + counts.change + counts.destroy === 0);
}

/** Standard error may overtake standard output, and an error then stands before the step that it is about. */
function awaitsFailedStep({ errors, progress }: Command, begun: ReadonlySet<string>): boolean {
  const [first] = errors;
  const address = first?.kind === 'error' ? first.error.address : undefined;
  return progress.length > 0 && !!address && !address.includes('provider[') && !begun.has(address);
}

function startsNext(command: Command, statement: Statement, begun: ReadonlySet<string>): boolean {
  switch (statement.kind) {
    case 'command':
    case 'folder':
      return true;
    case 'version':
      return isPastPlanning(command) || !!command.hasPlan;
    case 'refresh':
    case 'plan':
    case 'change':
      return isPastPlanning(command) || hasWholePlan(command);
    case 'counts':
      return command.progress.length > 0;
    case 'progress':
      if (command.isOver) return true;
      return statement.stage === 'began' && command.errors.length > 0 && !awaitsFailedStep(command, begun);
    default:
      return false;
  }
}

function addProgress(command: Command, progress: Progress): void {
  if (progress.action === 'read' && !command.progress.length) {
    command.reads.push(progress);
    return;
  }
  for (const read of command.reads.splice(0)) command.progress.push(read);
  command.progress.push(progress);
}

function add(command: Command, statement: Statement): void {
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
      command.lacksHeading ||= !statement.change;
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
    case 'planned':
      command.isOver = true;
      return;
    case 'applied':
      command.isOver = true;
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

const saysAnything = (command: Command): boolean =>
  !!command.hasPlan || command.progress.length > 0 || command.errors.length > 0;

export function commandsOf(statements: Iterable<Statement>, folder: string | undefined): Command[] {
  const commands: Command[] = [];
  let command = newCommand(folder);
  const begun = new Set<string>();
  for (const statement of statements) {
    if (startsNext(command, statement, begun)) {
      if (saysAnything(command)) commands.push(command);
      command = newCommand(statement.kind === 'folder' ? statement.folder || folder : command.folder);
      begun.clear();
    }
    if (statement.kind === 'progress') begun.add(statement.address);
    add(command, statement);
  }
  return saysAnything(command) ? [...commands, command] : commands;
}
