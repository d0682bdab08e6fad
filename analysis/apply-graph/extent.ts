// Keeps a way out within what the plan took in.
import { distinct, parseAddress, printAddress, reachable, withoutInstanceKeys } from '../../parser/index.js';
import { pendingMoves } from './moves.js';
import { isOwed, type ApplyRun, type PlannedInstance } from './run.js';
import { flagOf } from './wiring.js';

/** Whether a plain run would do more than the plan. */
const isPartial = ({ targets, excludes, hasUnstatedLimits }: ApplyRun): boolean =>
  hasUnstatedLimits || targets.length > 0 || excludes.length > 0;

export const addressesOf = (instances: readonly PlannedInstance[]): string[] => [
  ...new Set(instances.map(({ address }) => address)),
];

/** All instances of a resource. The keys of its module calls stay, since a target without them names no instance. */
const withoutOwnKey = (address: string): string => printAddress({ ...parseAddress(address), key: undefined });

/** Terraform refuses a targeted run that leaves out either end of a pending move. */
function endsOfMoves(run: ApplyRun): string[] {
  const ends = pendingMoves(run).flat();
  return isPartial(run) ? ends : ends.map(withoutOwnKey);
}

/** What to pass to `-target` for these addresses. A resource's address would take in the instances that a partial plan lacks. */
export function targetsFor(run: ApplyRun, chosen: readonly string[]): string[] {
  const narrowed = (target: string): string[] => {
    const addresses = addressesOf(run.instances.filter(({ resource }) => resource === target));
    if (!addresses.length) return [target];
    return isPartial(run) ? addresses : addresses.map(withoutOwnKey);
  };
  return distinct([...chosen.flatMap(narrowed), ...endsOfMoves(run)]);
}

/**
 * A run takes in all instances of what its targets need, unless it names some. These are the ones to name among
 * `instances`, since the plan has only part of their resource.
 */
export function limitsAmong({ targets, leftOut }: ApplyRun, instances: readonly PlannedInstance[]): string[] {
  const keyed = targets.filter((target) => target !== withoutInstanceKeys(target)).map(withoutInstanceKeys);
  const cutShort = new Set(leftOut.filter(({ deposed }) => !deposed).map(({ resource }) => resource));
  const isCutShort = ({ resource }: PlannedInstance): boolean =>
    cutShort.has(resource) || keyed.some((target) => `${resource}.`.startsWith(`${target}.`));
  return addressesOf(instances.filter(isCutShort));
}

/** The unchanged instances from which a replacement may inherit `create_before_destroy`, if the run plans them. */
function flagBearers({ wiring, instances }: ApplyRun): PlannedInstance[] {
  const heirs = instances
    .filter(({ action }) => action === 'create-delete')
    .flatMap(({ resource }) => wiring.graph.byId.get(resource) ?? [])
    .filter((node) => !flagOf(wiring, node));
  const bearers = [...reachable(heirs, 'neededBy')].filter((node) => !wiring.configuration || flagOf(wiring, node));
  const resources = new Set(bearers.map(({ id }) => id));
  return instances.filter((instance) => !isOwed(instance) && resources.has(instance.resource));
}

/** Stands in for limits that cannot be repeated. Empty when no change is left. */
export function targetsForEachChange(rest: ApplyRun): string[] {
  const owed = rest.instances.filter(isOwed);
  if (!owed.length) return [];
  const named = addressesOf([...owed, ...flagBearers(rest)]);
  return distinct([...named, ...endsOfMoves(rest), ...limitsAmong(rest, rest.instances)]);
}
