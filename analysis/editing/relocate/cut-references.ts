// Rewrites the references that a new border between two roots runs through.
import { groupBy, type Declaration, type Reference } from '../../../parser/index.js';
import { replace, type EditBuilder } from '../edit-builder.js';
import { removeFromList, removeWithComments } from '../removal.js';
import { handOver, type Exchange } from './handovers.js';
import { refuse, type Handover } from './relocation.js';
import { checkEditable, referencesOfUnit } from './selection.js';

/** The `depends_on` entries of one declaration that name what is in the other root. */
export interface CutWait {
  readonly waiter: string;
  readonly entries: readonly Reference[];
  /** As for a value: `forward` is from a target in the first root to a waiter in the second. */
  readonly direction: Handover['direction'];
}

function removeWaits(builder: EditBuilder, waits: readonly Reference[]): void {
  const byArgument = groupBy(waits, ({ holder }) => holder);
  for (const [argument, entries] of byArgument) {
    if (argument.value.kind !== 'tuple') return refuse('`depends_on` is not a list', argument);
    if (argument.value.items.length === entries.length) removeWithComments(builder, argument);
    else removeFromList(builder, argument.file, argument.value.items, entries);
  }
}

/** `own` is what the holder's root has. */
export function cutReferences(
  exchange: Exchange,
  builder: EditBuilder,
  holder: Declaration,
  own: ReadonlySet<Declaration>,
  direction: Handover['direction'],
): CutWait[] {
  const entries: Reference[] = [];
  for (const reference of referencesOfUnit(exchange.module, holder)) {
    const target = exchange.module.declarations.get(reference.target);
    if (!target || target.check || own.has(target)) continue;
    checkEditable(holder);
    if (reference.role === 'depends_on') entries.push(reference);
    else
      for (const { start, end, text } of handOver(exchange, direction, holder, target, reference))
        replace(builder, { file: reference.file, start, end }, text);
  }
  removeWaits(builder, entries);
  return entries.length ? [{ waiter: holder.address, entries, direction }] : [];
}
