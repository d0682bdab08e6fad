// Keeps a way out within what the plan took in.
import { withoutInstanceKeys } from '../../parser/index.js';
import { isPending, type ApplyRun, type PlannedInstance } from './run.js';

/** Whether a plain run would do more than the plan. */
const isPartial = ({ targets, excludes, hasUnstatedLimits }: ApplyRun): boolean =>
  hasUnstatedLimits || targets.length > 0 || excludes.length > 0;

const addressesOf = (instances: readonly PlannedInstance[]): string[] => [
  ...new Set(instances.map(({ address }) => address)),
];

/** Terraform refuses a targeted run that leaves out either end of a pending move. */
function endsOfMoves(run: ApplyRun): string[] {
  const ends = run.instances.flatMap(({ address, movedFrom }) => (movedFrom ? [movedFrom, address] : []));
  return isPartial(run) ? ends : ends.map(withoutInstanceKeys);
}

/** What to pass to `-target` for these addresses. A resource's address would take in the instances that a partial plan lacks. */
export function targetsFor(run: ApplyRun, chosen: readonly string[]): string[] {
  const narrowed = (target: string): string[] => {
    const instances = run.instances.filter(({ resource }) => resource === target);
    return instances.length ? addressesOf(instances) : [target];
  };
  return [...new Set([...(isPartial(run) ? chosen.flatMap(narrowed) : chosen), ...endsOfMoves(run)])];
}

/**
 * A run takes in all instances of what its targets need, unless it names some. These are the ones to name among
 * `instances`, since the plan has only part of their resource.
 */
export function limitsAmong({ targets, leftOut }: ApplyRun, instances: readonly PlannedInstance[]): string[] {
  const keyed = targets.filter((target) => target !== withoutInstanceKeys(target)).map(withoutInstanceKeys);
  const cutShort = new Set(leftOut.map(({ resource }) => resource));
  const isCutShort = ({ resource }: PlannedInstance): boolean =>
    cutShort.has(resource) || keyed.some((target) => `${resource}.`.startsWith(`${target}.`));
  return addressesOf(instances.filter(isCutShort));
}

/** The run that ends a way out. Where the plan's limits cannot be repeated, it names each change that is left. */
export function lastRun(rest: ApplyRun): ApplyRun | undefined {
  if (!rest.hasUnstatedLimits) return rest;
  const pending = addressesOf(rest.instances.filter(isPending));
  if (!pending.length) return undefined;
  const targets = [...new Set([...pending, ...endsOfMoves(rest), ...limitsAmong(rest, rest.instances)])];
  return { ...rest, targets, excludes: [] };
}
