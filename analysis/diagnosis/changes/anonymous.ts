import type { PlannedChange } from '../../../parser/plan/index.js';
import type { Renaming } from '../analysis.js';

/** It lists each field, so that a new one is not shared by mistake. */
export function anonymousChange(change: PlannedChange, { address, name }: Renaming): PlannedChange {
  const names = (all: readonly string[] | undefined): string[] | undefined => all?.map(name);
  return {
    address: address(change.address),
    deposed: change.deposed && name(change.deposed),
    movedFrom: change.movedFrom && address(change.movedFrom),
    action: change.action,
    reason: change.reason,
    isImported: change.isImported,
    forcedBy: names(change.forcedBy),
    differs: names(change.differs),
    unknown: names(change.unknown),
    forcedByPart: names(change.forcedByPart),
    forcedByKnownPart: names(change.forcedByKnownPart),
    drifted: names(change.drifted),
    isVanished: change.isVanished,
  };
}
