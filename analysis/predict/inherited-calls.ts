import { parentModule, vertexId, type Edge, type Graph, type GraphNode, type Span } from '../../parser/index.js';
import { joinTrails, type Trail } from '../evaluate/index.js';

/** Terraform takes `module.a[*].id` and `module.a[each.key].id` for the whole call, and only `module.a[0].id` for an output. */
export function readsWholeCall({ kind, to }: Edge): boolean {
  return kind === 'implicit' && to.kind === 'module' && to.role === 'close';
}

/**
 * The module calls whose `depends_on` a data source takes on, each with the way there. They are the enclosing calls, and
 * any call that is read as a whole by the data source or by the `count` or `for_each` of such a call.
 */
export function inheritedCalls(graph: Graph, node: GraphNode): Map<GraphNode, Trail | undefined> {
  const ways = new Map<GraphNode, Trail | undefined>();
  const addCall = (path: string, before?: Trail, span?: Span): void => {
    const call = graph.byId.get(vertexId(path, 'expand'));
    if (call && !ways.has(call)) ways.set(call, joinTrails(before, { node: call.id, span }));
  };
  const addCallsReadBy = (from: GraphNode): void => {
    for (const { to, sites } of from.needs.filter(readsWholeCall)) addCall(to.module, ways.get(from), sites[0]);
  };
  for (let path = node.module; path; path = parentModule(path)) addCall(path);
  addCallsReadBy(node);
  for (const call of ways.keys()) addCallsReadBy(call);
  return ways;
}
