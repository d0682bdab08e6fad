import type { PlannedChange } from '../plan/index.js';
import { distinctOrNone } from '../source/index.js';
import type { Command } from './command.js';
import type { PrintedPlan } from './model.js';

/** Keeps only the drift that a change undoes. */
function withDrift({ changes, drift }: Command): PlannedChange[] {
  const byAddress = new Map(drift.map((each) => [each.address, each]));
  return changes.map((change) => {
    const own = change.deposed ? undefined : byAddress.get(change.address);
    if (!own) return change;
    if (own.isGone) return change.action === 'create' ? { ...change, isVanished: true } : change;
    const changing = [...(change.forcedBy ?? []), ...(change.differs ?? [])];
    const names = new Set(own.names);
    return { ...change, drifted: distinctOrNone(changing.filter((name) => names.has(name))) };
  });
}

/** `-json` says only "replace", and the run shows which half came first. */
function withOrderOfRun(changes: readonly PlannedChange[], { progress }: Command): PlannedChange[] {
  const firstActions = new Map(progress.toReversed().map(({ address, action }) => [address, action]));
  return changes.map((change) =>
    change.action === 'delete-create' && firstActions.get(change.address) === 'create'
      ? { ...change, action: 'create-delete' }
      : change,
  );
}

function isCutOff({ changes, counts, lacksHeading, isJson, progress, errors }: Command): boolean {
  if (lacksHeading) return true;
  // With `-json`, neither the apply of a saved plan nor a plan that fails need give its counts.
  if (!counts) return !isJson || (!progress.length && !errors.length);
  const listed = (word: string): number => changes.filter(({ action }) => action.includes(word)).length;
  return listed('create') < counts.add || listed('update') < counts.change || listed('delete') < counts.destroy;
}

/** Without their headings, or under a mask, several changes have one address. A replacement says the most. */
function withEachAddressOnce(command: Command): Command {
  const isUnsure = ({ address }: PlannedChange): boolean => !!command.lacksHeading || /MASKED|\*{3}/.test(address);
  const kept = new Map<string | PlannedChange, PlannedChange>();
  for (const change of command.changes) {
    const key = isUnsure(change) && !change.deposed ? change.address : change;
    if (!kept.has(key) || change.forcedBy) kept.set(key, change);
  }
  if (kept.size === command.changes.length) return command;
  return { ...command, changes: [...kept.values()], lacksHeading: true };
}

export function planOf(said: Command): PrintedPlan | undefined {
  if (!said.hasPlan) return undefined;
  const command = withEachAddressOnce(said);
  const { isJson, errors, progress } = command;
  // A copy of an error or a run often starts at the plan's last line, which lists nothing.
  if (!command.changes.length && isCutOff(command) && (errors.length || progress.length)) return undefined;
  const changes = withDrift(command);
  return {
    changes: isJson ? withOrderOfRun(changes, command) : changes,
    isDestroy: command.isDestroy || undefined,
    isTargeted: command.isTargeted,
    isCutOff: isCutOff(command) || undefined,
    isPartial: command.isPartial || (isJson && errors.length > 0 && !progress.length) || undefined,
    lacksAttributes: isJson || undefined,
  };
}
