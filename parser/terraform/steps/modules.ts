import { connect, parentModule, type GraphNode } from '../../graph/index.js';
import { callVertex, type Build } from './build.js';

/** Everything in a module waits for its expansion, and its close waits for everything in it. */
export function encloseInModules(build: Build): void {
  const ends = new Map<string, [expand: GraphNode, close: GraphNode]>();
  for (const scope of build.scopes.values()) {
    const [expand, close] = [callVertex(build, scope, 'expand'), callVertex(build, scope, 'close')];
    if (!expand || !close) continue;
    ends.set(scope.path, [expand, close]);
    if (close !== expand) connect(build.graph, close, expand, 'structure');
  }
  for (const node of build.graph.nodes) {
    const isCall = node.kind === 'module';
    const [expand, close] = ends.get(isCall ? parentModule(node.module) : node.module) ?? [];
    if (!expand || !close) continue;
    const [ownExpand = node, ownClose = node] = isCall ? (ends.get(node.module) ?? []) : [];
    if (node === ownExpand && expand !== close) connect(build.graph, node, expand, 'structure');
    if (node === ownClose) connect(build.graph, close, node, 'structure');
  }
}
