// A lookup keeps its wait for anything that may create what it reads.
import { reachable, type Edge, type Graph, type GraphNode } from '../../parser/index.js';
import { mayCreate, type Examined } from '../cycles/index.js';
import { creationBy, type Creation } from '../knowledge/index.js';
import { inheritedCalls, timingOf } from '../predict/index.js';
import { creationOf } from './creators.js';
import type { Difference, Revisions } from './difference.js';
import type { Sides } from './sides.js';

const isWritten = ({ kind }: Edge): boolean => kind === 'explicit' || kind === 'implicit';

/** The edges that references or `depends_on` give in one graph and not in the other. */
export function edgesOnlyIn(graph: Graph, other: Graph): Edge[] {
  return graph.edges.filter((edge) => {
    if (!isWritten(edge)) return false;
    const twin = other.byId.get(edge.from.id);
    return !twin?.needs.some(({ kind, to }) => kind === edge.kind && to.id === edge.to.id);
  });
}

/** What a `depends_on` holds the read back for: its own, or that of a call around it. */
function askedWaits({ configuration: { graph } }: Examined, lookup: GraphNode): Set<GraphNode> {
  const entries = [lookup, ...inheritedCalls(graph, lookup).keys()].flatMap(({ needs }) => needs);
  return reachable(
    entries.filter(({ kind }) => kind === 'explicit').map(({ to }) => to),
    'needs',
  );
}

/** A read during plan runs before every resource, whatever the graph says. */
function allWaits(examined: Examined, lookup: GraphNode): Set<GraphNode> {
  if (timingOf(examined.run, lookup).read === 'apply') return reachable([lookup], 'needs');
  const named = lookup.needs.filter(({ to }) => to.kind === 'resource').map(({ to }) => to);
  return new Set([...askedWaits(examined, lookup), ...reachable(named, 'needs')]);
}

function* lostWaitsOf({ before, after }: Revisions, old: GraphNode, current: GraphNode): Iterable<Difference> {
  const kept = allWaits(after, current);
  // What needs the result cannot have made it.
  const users = reachable([current], 'neededBy', isWritten);
  const isLost = ({ id }: GraphNode): boolean => {
    const node = after.configuration.graph.byId.get(id);
    return !!node && !kept.has(node) && !users.has(node);
  };
  const asked = askedWaits(before, old);
  const lost = [...allWaits(before, old)].filter(isLost);
  // A reference may be there only for its value, while a `depends_on` was written for some reason.
  const creators = (always: Creation | undefined, ifAsked: Creation): GraphNode[] =>
    lost.filter((node) => {
      const creation = creationOf(before.run, old, node);
      return creation === always || (creation === ifAsked && asked.has(node));
    });
  const likely = creators('likely', 'related');
  const doubtful = likely.length ? likely : creators(undefined, 'possible');
  if (doubtful.length)
    yield { kind: 'lost-wait', id: old.id, creators: doubtful.map(({ id }) => id), isLikely: likely.length > 0 };
}

export function* waitDifferences(revisions: Revisions, lostEdges: readonly Edge[]): Iterable<Difference> {
  const { declared } = revisions.before.configuration;
  const waiters = reachable(
    lostEdges.map(({ from }) => from),
    'neededBy',
  );
  for (const old of waiters) {
    const type = old.kind === 'data' ? declared[old.index]?.declaration.type : undefined;
    const current = revisions.after.configuration.graph.byId.get(old.id);
    if (type && current && creationBy(type, undefined) !== 'never') yield* lostWaitsOf(revisions, old, current);
  }
}

/** A lookup may wait for something else, to see what that does or to pass the wait on. Its resource does neither. */
export function* waitsOfStandIns({ standIns }: Sides): Iterable<Difference> {
  for (const [lookup, standIn] of standIns) {
    if (!standIn) continue;
    const done = reachable([standIn.resource], 'needs');
    const users = reachable([lookup], 'neededBy', isWritten);
    const targets = lookup.needs.filter(isWritten).map(({ to }) => to);

    const later = [...reachable(targets, 'needs', isWritten)].filter(
      (node) => mayCreate(node) && !done.has(node) && !users.has(node),
    );
    if (later.length) yield { kind: 'dropped-wait', id: lookup.id, targets: later.map(({ id }) => id) };
  }
}
