import { shortestPath, type Edge, type GraphNode } from '../../parser/index.js';
import { doubtOf, hopsOf, type Hop } from '../evaluate/index.js';
import { argumentsOf, instancesOfNode, type Run } from '../predict/index.js';
import { splitAtProvider } from '../refactors/index.js';
import { ownNodes } from './own-nodes.js';
import { headerOf, type Rule } from './rule.js';

const isOpaque = ({ missing }: GraphNode): boolean => missing === 'source';

/** The way to a resource along references. One that shows the resource goes before one through a module without source. */
function wayToResource(run: Run, provider: GraphNode): Hop[] | undefined {
  const isResource = (node: GraphNode): boolean => node.kind === 'resource' && instancesOfNode(run, node).length > 0;
  const isReference = ({ kind }: Edge): boolean => kind === 'implicit';
  const path =
    shortestPath(provider, isResource, (edge) => isReference(edge) && !isOpaque(edge.to)) ??
    shortestPath(provider, isResource, isReference);
  return path?.map(({ to, sites }) => ({ node: to.id, span: sites[0] }));
}

/** The ways that the settings' unknown values take. Unlike the graph, they follow the member that is read. */
function waysOfSettings(run: Run, provider: GraphNode): Hop[][] {
  const settings = instancesOfNode(run, provider).flatMap((instance) => [...argumentsOf(instance).values()]);
  return settings.map((value) => hopsOf(doubtOf(value)?.trail));
}

/** The way from a provider to the resource, or the module without source, that it reads. */
function wayToSource(run: Run, provider: GraphNode): Hop[] | undefined {
  const inGraph = wayToResource(run, provider);
  if (!inGraph) return undefined;
  const isSource = ({ node: id }: Hop): boolean => {
    const node = run.configuration.graph.byId.get(id);
    return !!node && (node.kind === 'resource' || isOpaque(node));
  };
  const way = waysOfSettings(run, provider).find((hops) => hops.some(isSource)) ?? inGraph;
  return way.slice(0, way.findIndex(isSource) + 1);
}

export const providerFromResource: Rule = {
  name: 'provider-from-resource',
  about: 'A provider is configured from a resource in the same root',
  remedy: 'Keep the resource and what its provider manages in separate root modules.',
  details: ['It plans with unknown settings whenever that resource is created or replaced. Fix: `split-root`.'],
  severity: 'warning',
  *check({ configuration, firstApply, onCycles }) {
    for (const provider of ownNodes(configuration, 'provider')) {
      const { node, declaration } = provider;
      const way = onCycles.has(node) ? undefined : wayToSource(firstApply, node);
      const source = configuration.graph.byId.get(way?.at(-1)?.node ?? '');
      if (!way || !source) continue;
      const changing = isOpaque(source) ? 'a resource behind the output that it reads' : 'that';
      yield {
        node: node.id,
        span: headerOf(provider),
        message: `The \`${declaration.name}\` provider is configured from \`${source.id}\`. While ${changing} is being created or replaced, the provider plans with unknown settings, which can fail or form a cycle with destroys. Keep the two in separate roots.`,
        chain: [{ node: node.id, span: node.span }, ...way],
        attempts: [() => splitAtProvider(configuration, node, firstApply.given)],
      };
    }
  },
};
