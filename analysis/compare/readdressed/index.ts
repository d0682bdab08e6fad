// The proof that blocks have only got other addresses. It reads both revisions, and knows nothing of the edits.
import type { GraphNode } from '../../../parser/index.js';
import type { Difference, Intent, Revisions } from '../difference.js';
import { inputDifferences } from '../inputs.js';
import { sidesOf } from '../sides.js';
import { strandedObjects } from './arrivals.js';
import { borderFaults, liftedFailures } from './borders.js';
import { movedDownloads } from './downloads.js';
import { isManaged, matchingOf, type Matching } from './matching.js';
import { brokenOrders } from './orders.js';
import { providerDifferences } from './providers.js';
import { readDifferences } from './reads.js';
import { recordDifferences } from './records.js';
import { renamingOf, type Readdresses } from './renaming.js';
import { exactConversions } from './variables.js';
import { argumentDifferences, reachOfMove } from './values.js';

export { reinstalled } from './downloads.js';
export { isWaitOfWholes } from './orders.js';
export { readdressesIn, renamingOf } from './renaming.js';

/** What a state holds, a run does or checks, or the root's user gives and takes. */
function isKept(node: GraphNode): boolean {
  const { kind, module, missing } = node;
  if (kind === 'variable' || kind === 'output') return !module && !missing;
  return isManaged(node) || (!missing && ['data', 'ephemeral', 'action', 'check'].includes(kind));
}

function* missingAndExtra({ before, after, currentOf, oldOf }: Matching): Iterable<Difference> {
  for (const node of before.configuration.graph.nodes) {
    const twin = currentOf(node);
    if (isKept(node) && !(twin && isKept(twin))) yield { kind: 'removed', id: node.id };
  }
  for (const node of after.configuration.graph.nodes)
    if (isKept(node) && !oldOf(node) && after.configuration.declared[node.index]) yield { kind: 'added', id: node.id };
}

/** Differences name the old nodes. The cheaper checks come first. */
export function* compareReaddressed(
  revisions: Revisions,
  intent: Intent,
  readdresses: Readdresses,
): Iterable<Difference> {
  const matching = matchingOf(revisions, renamingOf(readdresses));
  const { endsLoop = false } = intent;
  yield* missingAndExtra(matching);
  yield* inputDifferences(revisions.before.configuration, revisions.after.configuration);
  yield* strandedObjects(matching);
  yield* providerDifferences(matching);
  yield* borderFaults(matching);
  yield* brokenOrders(matching, endsLoop);
  yield* readDifferences(matching, endsLoop);

  const reach = reachOfMove(matching);
  const sides = sidesOf(revisions, {}, reach, { newId: matching.newId, ...exactConversions(matching) });
  yield* argumentDifferences(matching, sides, reach);
  yield* recordDifferences(matching, sides);
  yield* liftedFailures(matching, reach);
  yield* movedDownloads(matching);
}
