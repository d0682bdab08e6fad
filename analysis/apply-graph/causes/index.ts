import { strongComponents, type GraphNode, type Span } from '../../../parser/index.js';
import type { Hop } from '../../evaluate/index.js';
import type { ApplyRun, PlannedInstance } from '../run.js';
import { changesAmong, firstPassingOn, nearestInstances, type Changes } from './changes.js';
import { passesOn, suspectsOf, type Effect } from './effects.js';
import { createTracing, findLead, visit, type Lead, type Tracing } from './leads.js';

export { passesOn } from './effects.js';

/** How a change came about. */
export interface ChangeOrigin {
  /** The values between this change and the one that causes it. */
  readonly through: readonly Hop[];
  readonly cause: PlannedInstance | undefined;
  /** The reference that names `cause`. */
  readonly span: Span | undefined;
  readonly first: PlannedInstance;
  /** How many changes lie between this one and `first`, that one included. */
  readonly depth: number;
}

type Origins = Map<PlannedInstance, ChangeOrigin>;

const MOST_VALUES_SHOWN = 20;

/** The values that a chain passes, and its last link, which names a resource. */
function follow(lead: Lead): { through: Hop[]; last: Lead } {
  const through: Hop[] = [];
  let last = lead;
  while (last.next) {
    if (through.length < MOST_VALUES_SHOWN) through.push({ node: last.edge.to.id, span: last.use.span });
    last = last.next;
  }
  return { through, last };
}

function causeOf(
  changes: Changes,
  reader: PlannedInstance,
  effect: Effect,
  { edge, use }: Lead,
): PlannedInstance | undefined {
  const nearest = nearestInstances(changes, reader, edge.to, use);
  return nearest.find((instance) => passesOn(instance, effect, use)) ?? firstPassingOn(changes, edge.to, effect, use);
}

/** A change that no earlier one explains is its own first cause. */
function originOf(tracing: Tracing, origins: Origins, node: GraphNode, instance: PlannedInstance): ChangeOrigin {
  for (const suspect of suspectsOf(instance)) {
    const lead = findLead(tracing, node, suspect);
    if (!lead) continue;
    const { through, last } = follow(lead);
    const cause = causeOf(tracing.changes, instance, suspect.effect, last);
    const earlier = cause && origins.get(cause);
    if (earlier) return { through, cause, span: last.use.span, first: earlier.first, depth: earlier.depth + 1 };
  }
  return { through: [], cause: undefined, span: undefined, first: instance, depth: 0 };
}

/** For each change that is planned for a configured instance, the change that causes it. */
export function originsOf({ wiring, instances }: ApplyRun): Origins {
  const changes = changesAmong(instances);
  const tracing = createTracing(wiring, changes);
  const origins: Origins = new Map();
  for (const node of strongComponents(wiring.graph.nodes).flat()) {
    for (const instance of changes.byResource.get(node.id) ?? [])
      origins.set(instance, originOf(tracing, origins, node, instance));
    visit(tracing, node);
  }
  return origins;
}
