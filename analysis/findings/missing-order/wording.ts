import { addToGroup, distinct } from '../../../parser/index.js';
import { listed } from '../../editing/index.js';
import type { Prerequisite } from '../../knowledge/index.js';
import type { Unmet } from './unmet.js';

function outcomeOf({ failsWith, isRetried, isRare, isSilent }: Prerequisite): string {
  if (isRare) return isRare;
  if (isSilent) return 'The apply reports no error.';
  const words = failsWith ? ` with “${failsWith}”` : '';
  return `A first apply can fail${words}${isRetried ? ', when the provider’s retries run out' : ''}.`;
}

/** Each reason follows the resources that it is about. */
function describe(all: readonly Unmet[], opening: string, again: string, who: string): string {
  const byReason = new Map<string, string[]>();
  for (const { row, needs } of all)
    for (const { node } of needs) addToGroup(byReason, `${who} ${row.because}. ${outcomeOf(row)}`, node.id);
  const byNeeds = new Map<string, string[]>();
  for (const [reason, ids] of byReason) addToGroup(byNeeds, listed(distinct(ids), 3), reason);
  return [...byNeeds].map(([needs, reasons], i) => `${i ? again : opening} ${needs}. ${reasons.join(' ')}`).join(' ');
}

export function describeOne(waiter: string, all: readonly Unmet[], isSwitchedOff: boolean): string {
  const when = isSwitchedOff ? ', once it is switched on,' : '';
  return describe(all, `\`${waiter}\`${when} does not wait for`, 'Nor does it wait for', 'It');
}

export const describeGroup = (all: readonly Unmet[]): string =>
  describe(all, 'These do not wait for', 'Nor do they wait for', 'Each');
