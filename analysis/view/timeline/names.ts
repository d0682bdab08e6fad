import { insideModule, parseAddress, printAddress, printKey } from '../../../parser/index.js';
import { sharedPrefix, withoutPrefix } from '../labels.js';
import type { TimelineRow } from './rows.js';

/** `network › TYPE.NAME`, without `prefix` on the type. A module keeps its word, or it would read as anything. */
function withoutKeywords(name: string, prefix: string): string {
  const address = parseAddress(name);
  const calls = address.module.map((call) => call.name + printKey(call.key));
  if (address.kind === 'module') return [...calls.slice(0, -1), `module.${calls.at(-1)}`].join(' › ');
  return [...calls, printAddress({ ...insideModule(address), type: withoutPrefix(address.type, prefix) })].join(' › ');
}

/** Ways to write a row's name, the fullest first. A column is read best when all its rows use the same one. */
export function spellingsFor(rows: readonly TimelineRow[]): ((row: TimelineRow) => string)[] {
  const ids = rows.map(({ steps }) => steps[0]?.address ?? '');
  const prefix = sharedPrefix(ids.map((id) => ({ id, kind: parseAddress(id).kind })));
  return [({ name }) => name, ({ name }) => withoutKeywords(name, ''), ({ name }) => withoutKeywords(name, prefix)];
}
