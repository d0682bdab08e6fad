// The worker's part of the map, which it loads on demand.
import type { ViewRequest } from '../../analysis/index.js';
import { mapOf, newArrangement, type GraphMap, type Refusal, type Side } from '../../analysis/view/map/index.js';
import type { Snapshot } from '../../analysis/workbench/index.js';

export { membersOf } from '../../analysis/view/map/index.js';

let last = { question: '', arrangement: newArrangement() };

/** Nodes keep their places for as long as the question stays the same. */
export function mapFor(
  { base, shown }: Snapshot,
  request: ViewRequest,
  side: Side,
  question: string,
): GraphMap | Refusal {
  if (question !== last.question) last = { question, arrangement: newArrangement() };
  return mapOf(base, shown, request, side, last.arrangement);
}
