import { listed } from '../../editing/index.js';
import type { Prerequisite } from '../../knowledge/index.js';
import { distinct } from '../../refactors/index.js';

function outcomeOf({ failsWith, isRetried, isRare, isSilent }: Prerequisite): string {
  if (isRare) return isRare;
  if (isSilent) return 'The apply reports no error.';
  const words = failsWith ? ` with “${failsWith}”` : '';
  return `A first apply can fail${words}${isRetried ? ', when the provider’s retries run out' : ''}.`;
}

const reasonsOf = (who: string, rows: readonly Prerequisite[]): string =>
  distinct(rows.map((row) => `${who} ${row.because}. ${outcomeOf(row)}`)).join(' ');

export function describeOne(
  waiter: string,
  needs: readonly string[],
  rows: readonly Prerequisite[],
  isSwitchedOff: boolean,
): string {
  const when = isSwitchedOff ? ', once it is switched on,' : '';
  return `\`${waiter}\`${when} does not wait for ${listed(needs, 3)}. ${reasonsOf('It', rows)}`;
}

export function describeGroup(needs: readonly string[], rows: readonly Prerequisite[]): string {
  return `These do not wait for ${listed(needs, 3)}. ${reasonsOf('Each', rows)}`;
}
