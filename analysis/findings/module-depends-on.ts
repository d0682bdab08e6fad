import {
  addToGroup,
  idInside,
  isWithinModule,
  nodesOfKind,
  reachable,
  type Graph,
  type GraphNode,
} from '../../parser/index.js';
import { listed } from '../editing/index.js';
import { editable, unfit, waitInside } from '../refactors/index.js';
import { timingOf, type ReadTiming } from '../predict/index.js';
import { ownNodes } from './own-nodes.js';
import type { Rule } from './rule.js';

/** The enclosing call whose own `depends_on` defers the read. */
function deferringCall(graph: Graph, read: GraphNode, { reason, chain }: ReadTiming): GraphNode | undefined {
  const [, first, second] = chain;
  const call = first && reason === 'dependency_pending' ? graph.byId.get(first.node) : undefined;
  if (!call || !isWithinModule(read.module, call.module)) return undefined;
  return call.needs.some(({ kind, to }) => kind === 'explicit' && to.id === second?.node) ? call : undefined;
}

export const moduleDependsOn: Rule = {
  name: 'module-depends-on',
  about: '`depends_on` on a module call defers the data sources inside',
  remedy: 'Pass the one value that the module needs, so that its data sources are read during plan again.',
  details: [
    'They are read during apply whenever its target has a pending change. Fix: `narrow-depends-on`, which keeps the wait for resources and for lookups that are fed by the target.',
  ],
  severity: 'warning',
  *check({ configuration, firstApply, onCycles }) {
    const calls = ownNodes(configuration, 'module').filter(
      ({ node }) => !onCycles.has(node) && !node.missing && node.needs.some(({ kind }) => kind === 'explicit'),
    );
    if (!calls.length) return;
    const deferredBy = new Map<string, ReadTiming[]>();
    for (const node of nodesOfKind(configuration.graph, 'data').filter(({ module }) => module)) {
      const timing = timingOf(firstApply, node);
      const call = deferringCall(configuration.graph, node, timing);
      if (call) addToGroup(deferredBy, call.id, timing);
    }
    for (const call of calls) {
      const deferred = deferredBy.get(call.node.id) ?? [];
      const span = call.declaration.block.attributes.get('depends_on');
      if (!deferred[0] || !span) continue;
      const edges = call.node.needs.filter(({ kind }) => kind === 'explicit');
      const names = listed(
        deferred.map(({ id }) => idInside(call.node.module, id)),
        3,
      );
      yield {
        node: call.node.id,
        span,
        chain: deferred[0].chain,
        message: `This \`depends_on\` holds back all of \`${call.node.module}\`. Whenever what it names has a pending change, ${names} ${deferred.length > 1 ? 'are' : 'is'} read during apply, and what uses the result shows "(known after apply)" and may be replaced.`,
        attempts: [
          () => {
            // A lookup whose arguments come from what the call waits for is probably why it waits.
            const fed = reachable(
              edges.map(({ to }) => to),
              'neededBy',
              ({ kind }) => kind === 'implicit',
            );
            const mayWait = (node: GraphNode): boolean => node.kind !== 'data' || fed.has(node);
            const isFreed = (node: GraphNode | undefined): boolean =>
              node?.module === call.node.module && !mayWait(node);
            if (!deferred.some(({ id }) => isFreed(configuration.graph.byId.get(id)))) unfit('no read would be freed');
            return waitInside(configuration, editable(call), edges, mayWait);
          },
        ],
      };
    }
  },
};
