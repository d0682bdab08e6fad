import { shortestPath, type Edge, type GraphNode } from '../../parser/index.js';
import { doubtOf, hopsOf, type Doubt, type Hop } from '../evaluate/index.js';
import { argumentsOf, instancesOfNode, type Run } from '../predict/index.js';
import { splitAtProvider } from '../refactors/index.js';
import { ownNodes } from './own-nodes.js';
import { headerOf, type Rule } from './rule.js';

const isOpaque = ({ missing }: GraphNode): boolean => missing === 'source';

/** A resource, or a module without source, which may hold one. */
function isSource(run: Run, node: GraphNode | undefined): boolean {
  return !!node && (node.kind === 'resource' || isOpaque(node)) && instancesOfNode(run, node).length > 0;
}

/** The way along references. One that shows a resource goes before one to a module without source. */
function wayInGraph(run: Run, provider: GraphNode): Hop[] | undefined {
  const isGoal = (node: GraphNode): boolean => isSource(run, node);
  const isReference = ({ kind }: Edge): boolean => kind === 'implicit';
  const path =
    shortestPath(provider, isGoal, (edge) => isReference(edge) && !isOpaque(edge.to)) ??
    shortestPath(provider, isGoal, isReference);
  return path?.map(({ to, sites }) => ({ node: to.id, span: sites[0] }));
}

function doubtsAboutSettings(run: Run, provider: GraphNode): Doubt[] {
  const settings = instancesOfNode(run, provider).flatMap((instance) => [...argumentsOf(instance).values()]);
  return settings.flatMap((value) => doubtOf(value) ?? []);
}

/** Whether the stack exists, and the scenario changes nothing that the provider's settings come from. */
function isSettled(run: Run, provider: GraphNode): boolean {
  return run.scenario.start === 'steady' && doubtsAboutSettings(run, provider).every(({ kind }) => kind !== 'unknown');
}

/** The way that a setting's unknown value takes. Unlike the graph, it follows the member that is read. */
function wayOfValue(run: Run, doubts: readonly Doubt[]): Hop[] | undefined {
  const isEnd = ({ node }: Hop): boolean => isSource(run, run.configuration.graph.byId.get(node));
  const way = doubts.map(({ trail }) => hopsOf(trail)).find((hops) => hops.some(isEnd));
  return way?.slice(0, way.findIndex(isEnd) + 1);
}

function describe(name: string, source: GraphNode, areSettingsKnown: boolean): string {
  const changing = isOpaque(source) ? 'a resource behind the output that it reads' : 'that';
  const harm = areSettingsKnown
    ? `waits for \`${source.id}\`, although its settings are known during plan. That can form a cycle with destroys.`
    : `is configured from \`${source.id}\`. While ${changing} is being created or replaced, the provider plans with unknown settings, which can fail or form a cycle with destroys.`;
  return `The \`${name}\` provider ${harm} Keep the two in separate roots.`;
}

export const providerFromResource: Rule = {
  name: 'provider-from-resource',
  about: 'A provider is configured from a resource in the same root',
  remedy: 'Keep the resource and what its provider manages in separate root modules.',
  details: [
    'It plans with unknown settings whenever that resource is created or replaced. Fix: `split-root`.',
    'It is a note where the settings are known during plan: on a stack that exists, unless the scenario changes them, and where the provider only waits for the resource.',
  ],
  severity: 'warning',
  *check({ configuration, firstApply, chosen, onCycles }) {
    for (const provider of ownNodes(configuration, 'provider')) {
      const { node, declaration } = provider;
      const inGraph = onCycles.has(node) ? undefined : wayInGraph(firstApply, node);
      if (!inGraph) continue;
      const doubts = doubtsAboutSettings(firstApply, node);
      const way = wayOfValue(firstApply, doubts) ?? inGraph;
      const source = configuration.graph.byId.get(way.at(-1)?.node ?? '');
      if (!source) continue;
      yield {
        severity: doubts.length && !isSettled(chosen, node) ? 'warning' : 'note',
        node: node.id,
        span: headerOf(provider),
        message: describe(declaration.name, source, !doubts.length),
        chain: [{ node: node.id, span: node.span }, ...way],
        attempts: [() => splitAtProvider(configuration, node, firstApply.given)],
      };
    }
  },
};
