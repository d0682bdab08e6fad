// An apply reads the data source of a `check` block after every resource, so no resource may wait for one.
import {
  addNode,
  createGraph,
  EXECUTE_CHECKS,
  isInCheck,
  nodesOfKind,
  reachable,
  type Edge,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';
import type { Cycle } from './find.js';

/** Whether an apply has an instance of the node. */
export type Presence = (node: GraphNode) => 'surely' | 'maybe' | 'never';

export const mayCreate = ({ kind, missing }: GraphNode): boolean => kind === 'resource' || missing === 'source';

/** The edges through `(execute checks)` that close a loop. */
export function loopingCheckWaits(graph: Graph, presenceOf: Presence): Edge[] {
  const isPresent = (node: GraphNode): boolean => presenceOf(node) !== 'never';
  const lookups = nodesOfKind(graph, 'data').filter(isInCheck).filter(isPresent);
  const waiters = [...reachable(lookups, 'neededBy')].filter(mayCreate).filter(isPresent);
  const awaited = reachable(waiters, 'needs');
  const gate = addNode(createGraph(), EXECUTE_CHECKS, 'other', '');
  const edge = (from: GraphNode, to: GraphNode, object: GraphNode): Edge => ({
    from,
    to,
    kind: 'structure',
    cause: { kind: 'check' },
    sites: from.span
      ? [{ file: from.span.file, start: from.span.start, end: from.span.start + 'data'.length, attribute: 'check' }]
      : [],
    unconfirmed: presenceOf(object) === 'maybe' || object.missing !== undefined || undefined,
  });
  return [
    ...lookups.filter((lookup) => awaited.has(lookup)).map((lookup) => edge(lookup, gate, lookup)),
    ...waiters.map((waiter) => edge(gate, waiter, waiter)),
  ];
}

export const isThroughChecks = ({ loop }: Cycle): boolean => loop.some(({ cause }) => cause.kind === 'check');
