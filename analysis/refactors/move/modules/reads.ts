// A data source that names a resource is deferred by that one alone. Through a variable or an output, it is by all behind it.
import { reachable } from '../../../../parser/index.js';
import { mayCreate } from '../../../cycles/index.js';
import { refuse, type ModuleMove } from '../../../editing/index.js';
import { gatesOf } from '../../../predict/index.js';
import type { Original } from '../../other-roots.js';

/** Refuses where a wait that crosses a border would defer a read more often than it was. */
export function checkReads({ configuration }: Original, { widenedWaits }: ModuleMove): void {
  const { byId } = configuration.graph;
  for (const { reader, target, stays, span } of widenedWaits) {
    const [read, named] = [byId.get(reader), byId.get(target)];
    if (!read || !named) continue;
    const gates = gatesOf(configuration, read).map(({ to }) => to);
    const deferring = new Set([...read.needs.map(({ to }) => to), ...reachable(gates, 'needs')]);
    const gained = [...reachable([named], 'needs')].find((node) => mayCreate(node) && !deferring.has(node));
    if (gained)
      refuse(
        `\`${reader}\` waits for \`${target}\`, and across a border it would also be read during apply whenever \`${gained.id}\` changes`,
        span,
        [stays],
      );
  }
}
