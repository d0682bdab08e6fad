import {
  codeSpan,
  parseAddress,
  withoutInstanceKeys,
  type Edge,
  type GraphNode,
  type PrintedPlan,
} from '../../../parser/index.js';
import { GRANTS_PERMISSION, NEEDED_WAITS, PREREQUISITES } from '../../knowledge/index.js';

const nameOf = ({ id, kind, module }: GraphNode): string => codeSpan(kind === 'module' ? module : id);

/** `edges` are those of the entry in all calls of its module. */
export function sentenceOn({ from, to }: Edge, edges: readonly Edge[]): string {
  const calls = new Set(edges.map((edge) => edge.from)).size;
  const copies = calls > 1 ? ` (one line, in ${calls} calls of its module)` : '';
  return `${nameOf(from)} waits for ${to.kind === 'module' ? 'all of ' : ''}${nameOf(to)}${copies}`;
}

/** A replay keeps every step, and without a deferred read some would not be there. */
export function cautionOnReads({ from }: Edge, plan: PrintedPlan | undefined): string | undefined {
  const isBehind = (id: string): boolean =>
    from.kind === 'module' ? id.startsWith(`${from.module}.`) : id === from.id;
  const read = plan?.changes.find(({ action, address }) => action === 'read' && isBehind(withoutInstanceKeys(address)));
  const updatesOrReplaces = plan?.changes.some(({ action }) => /^update$|-(create|delete)/.test(action));
  if (!read || !updatesOrReplaces) return undefined;
  return `It may cost more: it defers ${codeSpan(read.address)}, and the replay keeps the changes that follow from that.`;
}

/** By the two types alone, so it errs on the side of keeping the entry. */
export function cautionOn({ from, to }: Edge): string | undefined {
  if (to.kind !== 'resource') return undefined;
  const [waiter, target] = [parseAddress(from.id).type, parseAddress(to.id).type];
  if (from.kind === 'data' && waiter === target)
    return 'It is probably needed: the lookup may read what the other creates.';
  const row = PREREQUISITES.find((each) => each.needs.test(target) && each.waiter.test(waiter));
  if (row && from.kind === 'resource') return `It is probably needed: ${nameOf(from)} ${row.because}.`;
  if (NEEDED_WAITS.some((each) => each.waiter === waiter && each.target === target))
    return 'It is probably needed: a first apply of these two types can fail without it.';
  return GRANTS_PERMISSION.test(target) ? `It may be needed: ${nameOf(to)} grants a permission.` : undefined;
}
