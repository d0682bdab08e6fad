import { parseAddress, printModule, withoutInstanceKeys, type Graph, type GraphNode } from '../../parser/index.js';

/** The block that an instance comes from, or else the call without source that holds it. */
export function nodeOfInstance(graph: Graph, address: string): GraphNode | undefined {
  const id = withoutInstanceKeys(address);
  const node = graph.byId.get(id);
  if (node) return node.missing ? undefined : node;
  const { module } = parseAddress(id);
  const calls = module.map((_, i) => graph.byId.get(printModule(module.slice(0, i + 1))));
  return calls.find((call) => call?.missing === 'source');
}
