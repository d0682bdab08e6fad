import { parentModule } from '../../address/index.js';
import { addOwnEdge, type GraphNode } from '../../graph/index.js';
import { callVertex, type Build } from './build.js';

/** Everything in a module waits for its expansion, and its close waits for everything in it. */
export function encloseInModules(build: Build): void {
  const ends = new Map<string, { expand: GraphNode; close: GraphNode }>();
  for (const scope of build.scopes.values()) {
    const [expand, close] = [callVertex(build, scope, 'expand'), callVertex(build, scope, 'close')];
    if (!expand || !close) continue;
    ends.set(scope.path, { expand, close });
    if (close !== expand) addOwnEdge(build.graph, close, expand, 'structure');
  }
  for (const node of build.graph.nodes) {
    const isCall = node.kind === 'module';
    const outer = ends.get(isCall ? parentModule(node.module) : node.module);
    if (!outer) continue;
    const own = isCall ? ends.get(node.module) : undefined;
    if (node === (own?.expand ?? node) && outer.expand !== outer.close)
      addOwnEdge(build.graph, node, outer.expand, 'structure');
    if (node === (own?.close ?? node)) addOwnEdge(build.graph, outer.close, node, 'structure');
  }
}
