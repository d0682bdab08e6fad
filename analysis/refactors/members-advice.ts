// What the members of a cycle suggest, where no loop is known.
import {
  declarationOf,
  EXECUTE_CHECKS,
  isApplyRole,
  parseAddress,
  printAddress,
  withoutInstanceKeys,
  type Address,
  type Configuration,
} from '../../parser/index.js';
import { lifecycleFlag } from '../editing/index.js';
import type { Cycle } from '../cycles/index.js';

export const WAITS_FOR_CHECK =
  'No resource can wait for the whole of a module whose `check` block has a data source. Wait for one of its outputs instead, or move the `check` block to the root module.';

/** A member that has `create_before_destroy`: by its source, or since only such a resource has a deposed object. */
function flaggedMember(configuration: Configuration | undefined, members: readonly Address[]): string | undefined {
  const idOf = (member: Address): string => printAddress(declarationOf(member));
  const isFlagged = (member: Address): boolean => {
    const node = configuration?.graph.byId.get(idOf(member));
    const block = node && configuration?.declared[node.index]?.declaration.block;
    return !!block && lifecycleFlag(block, 'create_before_destroy');
  };
  const member = members.find(isFlagged) ?? members.find(({ role }) => role === 'deposed');
  return member && idOf(member);
}

/** Cycles that state and planned actions make. Suffixes suggest the cause without proving it. */
export function likelyCauseInState(configuration: Configuration | undefined, cycle: Cycle): string {
  const members = cycle.members.map(parseAddress);
  const flagged = flaggedMember(configuration, members);
  if (members.some(({ kind }) => kind === 'provider'))
    return 'A provider on the loop is configured from something that changes, while objects of that provider are destroyed. Remove those objects in an earlier run, and for good keep the two in separate root modules.';
  if (flagged)
    return `\`${flagged}\` is \`create_before_destroy\`, and something that it depends on, or once did, is probably destroyed first. Divide the change with \`-target\`.`;
  if (members.every(({ role }) => isApplyRole(role)))
    return 'Every member is being destroyed, and that order comes from dependencies which earlier applies left in state.';
  return 'The usual cause is `create_before_destroy` mixed with ordinary destruction. Dividing the change with `-target` often gets past it.';
}

export function hintForMembers({ members }: Cycle): string {
  const addresses = members.map(parseAddress);
  const objects = new Set(members.map(withoutInstanceKeys));
  if (objects.size === 1)
    return 'Instances of one resource wait for each other. Usually a provisioner or connection names its own resource: use `self`.';
  if (members.includes(EXECUTE_CHECKS)) return WAITS_FOR_CHECK;
  if (addresses.some(({ kind }) => kind === 'provider'))
    return 'A provider is configured from something that needs that provider.';
  if (addresses.some(({ role }) => role === 'close'))
    return 'Something waits for a whole module: look for `depends_on` on it, a splat, or a computed key.';
  return 'Each of these depends on all the others, directly or not.';
}
