// Parts the statements of one stream by the command that printed them.
import { addStatement, newCommand, type Command } from './command.js';
import type { Statement } from './statement.js';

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

const saysAnything = (command: Command): boolean =>
  !!command.hasPlan || command.progress.length > 0 || command.errors.length > 0;

/** The address whose running step this line goes on with, or ends. */
function stepContinuedBy(statement: Statement): string | undefined {
  if (statement.kind === 'error') return statement.error.address;
  return statement.kind === 'progress' && statement.stage !== 'began' ? statement.address : undefined;
}

export function commandsOf(statements: Iterable<Statement>, folder: string | undefined): Command[] {
  let command = newCommand(folder);
  const commands = [command];
  const begun = new Set<string>();
  // Units that run at once may share a stream, and one's plan then comes in the middle of another's run.
  const running = new Map<string | undefined, Command>();
  for (const statement of statements) {
    const address = stepContinuedBy(statement);
    const owner = running.get(address);
    if (!owner && startsNext(command, statement, begun)) {
      if (!saysAnything(command)) commands.pop();
      command = newCommand(statement.kind === 'folder' ? statement.folder || folder : command.folder);
      commands.push(command);
      begun.clear();
    }
    addStatement(owner ?? command, statement);

    if (statement.kind === 'command' || statement.kind === 'folder') running.clear();
    if (statement.kind !== 'progress' || statement.stage === 'done') running.delete(address);
    if (statement.kind === 'progress') begun.add(statement.address);
    if (statement.kind === 'progress' && statement.stage === 'began' && statement.action !== 'read')
      running.set(statement.address, command);
  }
  return commands.filter(saysAnything);
}
