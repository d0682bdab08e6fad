import { listed } from '../../editing/index.js';
import type { Prerequisite } from '../../knowledge/index.js';
import { distinct } from '../../refactors/index.js';

function reasonOf(who: string, { because, failsWith, isRare }: Prerequisite): string {
  if (isRare) return `${who} ${because}. ${isRare}`;
  return failsWith ? `${who} ${because}. A first apply can fail with “${failsWith}”.` : `${who} ${because}.`;
}

const reasonsOf = (who: string, rows: readonly Prerequisite[]): string =>
  distinct(rows.map((row) => reasonOf(who, row))).join(' ');

export function describeOne(waiter: string, needs: readonly string[], rows: readonly Prerequisite[]): string {
  return `\`${waiter}\` does not wait for ${listed(needs, 3)}. ${reasonsOf('It', rows)}`;
}

export function describeGroup(needs: readonly string[], rows: readonly Prerequisite[]): string {
  return `These do not wait for ${listed(needs, 3)}. ${reasonsOf('Each', rows)}`;
}
