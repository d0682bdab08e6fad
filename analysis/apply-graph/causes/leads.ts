// The way that an effect takes through local values, variables and outputs.
import type { Edge, GraphNode } from '../../../parser/index.js';
import { isResource, type Use, type Wiring } from '../wiring.js';
import { firstPassingOn, type Changes } from './changes.js';
import { anyUse, EFFECTS, type Effect, type Suspect } from './effects.js';

/** One link of a chain of causes, which ends at a change. */
export interface Lead {
  readonly edge: Edge;
  readonly use: Use;
  /** Where the value comes from, if `edge` ends at a local, a variable or an output. */
  readonly next: Lead | undefined;
}

/** A walk over the plan graph, in which a node comes after what it needs. */
export interface Tracing {
  readonly wiring: Wiring;
  readonly changes: Changes;
  /** Leads go only to these, so no chain goes round a cycle. */
  readonly visited: Set<GraphNode>;
  /** For each node that only hands values on, where it gets each effect from. */
  readonly leads: Readonly<Record<Effect, Map<GraphNode, Lead>>>;
}

export function createTracing(wiring: Wiring, changes: Changes): Tracing {
  return { wiring, changes, visited: new Set(), leads: { unknown: new Map(), differs: new Map(), pending: new Map() } };
}

/** The uses by which the effect can cross an edge. */
function usesAlong(wiring: Wiring, edge: Edge, effect: Effect): readonly Use[] {
  const { from, to, kind } = edge;
  if (kind === 'provider') return [];
  // A module as a whole stands for its outputs, and waits for all that it holds.
  const isPartOfModule = from.role === 'close' && (effect === 'pending' || to.kind === 'output');
  const isWaitOfCall = to.role === 'expand' && effect === 'pending';
  if (isPartOfModule || isWaitOfCall) return [{ role: 'structure' }];
  const uses = wiring.usesOf(edge);
  // No value crosses a `depends_on`.
  return effect === 'pending' ? uses : uses.filter(({ role }) => role !== 'depends_on');
}

/** The first of the node's references by which the suspected effect reaches it. */
export function findLead(tracing: Tracing, node: GraphNode, { effect, carries }: Suspect): Lead | undefined {
  const { wiring, changes, visited, leads } = tracing;
  for (const edge of node.needs) {
    if (!visited.has(edge.to)) continue;
    const next = leads[effect].get(edge.to);
    for (const use of usesAlong(wiring, edge, effect).filter(carries))
      if (next ?? firstPassingOn(changes, edge.to, effect, use)) return { edge, use, next };
  }
  return undefined;
}

/** Records the node's leads for those that need it. A resource has none: a chain ends at its own change. */
export function visit(tracing: Tracing, node: GraphNode): void {
  for (const effect of isResource(node) ? [] : EFFECTS) {
    const lead = findLead(tracing, node, { effect, carries: anyUse });
    if (lead) tracing.leads[effect].set(node, lead);
  }
  tracing.visited.add(node);
}
