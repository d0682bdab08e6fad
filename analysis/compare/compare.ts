import { replacedByDeferral } from './deferrals.js';
import type { Difference, Intent, Revisions } from './difference.js';
import { evaluatedDifferences } from './evaluations.js';
import { expressionDifferences } from './expressions.js';
import { inputDifferences } from './inputs.js';
import { lostOrders } from './orders.js';
import { compareReaddressed } from './readdressed/index.js';
import { reachOf } from './reach.js';
import { departures, exposedHandovers } from './relocated.js';
import { sidesOf } from './sides.js';
import { unprovedStandIns } from './stand-ins.js';
import { edgesOnlyIn, waitDifferences, waitsOfStandIns } from './waits.js';

/** The cheaper checks come first. */
function* compareInPlace(revisions: Revisions, intent: Intent): Iterable<Difference> {
  const [before, after] = [revisions.before.configuration, revisions.after.configuration];
  yield* inputDifferences(before, after);

  const reach = reachOf(before, after);
  const sides = sidesOf(revisions, intent, reach);
  const ofExpressions = [...expressionDifferences(sides, reach, intent)];
  yield* ofExpressions;
  const { respelt = [], rebased = [] } = intent.relocation ?? {};
  yield* departures(sides, [...respelt, ...rebased]);
  yield* exposedHandovers(sides, intent.relocation?.handovers ?? []);
  yield* unprovedStandIns(sides);
  yield* waitsOfStandIns(sides);
  const lostEdges = edgesOnlyIn(before.graph, after.graph);
  yield* waitDifferences(revisions, lostEdges);
  if (intent.keepsOrder) yield* lostOrders(revisions, lostEdges);

  const gainedEdges = edgesOnlyIn(after.graph, before.graph);
  yield* replacedByDeferral(revisions, intent, gainedEdges);
  const unproved = new Set(ofExpressions.map(({ id }) => id));
  yield* evaluatedDifferences({ revisions, intent, reach, sides, gainedEdges, unproved });
}

/** What differs between two revisions of a root module, beyond `intent`. */
export function compare(revisions: Revisions, intent: Intent = {}): Iterable<Difference> {
  const { readdresses } = intent;
  return readdresses ? compareReaddressed(revisions, intent, readdresses) : compareInPlace(revisions, intent);
}
