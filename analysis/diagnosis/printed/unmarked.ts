// Terraform leaves out "# forces replacement" for some lists, such as a `triggers_replace`.
import { distinct, withoutInstanceKeys } from '../../../parser/index.js';
import type { PlannedChange } from '../../../parser/plan/index.js';
import { declaredAs } from '../../compare/index.js';
import { effectOfChange, isReplacing, isTriggerArgument } from '../../knowledge/index.js';
import type { Evaluated } from '../analysis.js';

/** A replacement for which the text gives no reason. */
export function isUnmarked({ action, reason, forcedBy }: PlannedChange): boolean {
  const isReplacement = action === 'delete-create' || action === 'create-delete';
  return (
    isReplacement &&
    !forcedBy?.length &&
    (reason ?? 'replace_because_cannot_update') === 'replace_because_cannot_update'
  );
}

/** Those of the names that the block sets, and that are known to replace it. */
function forcingIn({ configuration, steady }: Evaluated, address: string, names: readonly string[]): string[] {
  const declared = declaredAs(configuration, withoutInstanceKeys(address));
  if (!declared) return [];
  const written = names.filter((name) => declared.declaration.block.attributes.has(name));
  return written.filter((name) => isReplacing(effectOfChange(steady.given.runtime.schemas, declared, [name])));
}

/** With what forces it, where that is known of an attribute that it changes. */
export function withForcing(change: PlannedChange, source: Evaluated | undefined): PlannedChange {
  if (!isUnmarked(change)) return change;
  const { address, differs = [], unknown = [] } = change;
  const changed = distinct([...differs, ...unknown]);
  const forcedBy = source ? forcingIn(source, address, changed) : changed.filter(isTriggerArgument);
  return forcedBy.length ? { ...change, reason: 'replace_because_cannot_update', forcedBy } : change;
}
