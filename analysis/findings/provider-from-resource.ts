import { shortestPath } from '../../parser/index.js';
import { splitAtProvider } from '../refactors/index.js';
import { instancesOfNode } from '../predict/index.js';
import { ownNodes } from './own-nodes.js';
import { headerOf, type Rule } from './rule.js';

export const providerFromResource: Rule = {
  name: 'provider-from-resource',
  about: 'A provider is configured from a resource in the same root',
  remedy: 'Keep the resource and what its provider manages in separate root modules.',
  details: ['It plans with unknown settings whenever that resource is created or replaced. Fix: `split-root`.'],
  severity: 'warning',
  *check({ configuration, firstApply, onCycles }) {
    for (const provider of ownNodes(configuration, 'provider')) {
      const { node, declaration } = provider;
      const path = onCycles.has(node)
        ? undefined
        : shortestPath(
            node,
            (other) => other.kind === 'resource' && instancesOfNode(firstApply, other).length > 0,
            ({ kind }) => kind === 'implicit',
          );
      const source = path?.at(-1)?.to;
      if (!path || !source) continue;
      yield {
        node: node.id,
        span: headerOf(provider),
        message: `The \`${declaration.name}\` provider is configured from \`${source.id}\`. While that is being created or replaced, the provider plans with unknown settings, which can fail or form a cycle with destroys. Keep the two in separate roots.`,
        chain: [{ node: node.id, span: node.span }, ...path.map(({ to, sites }) => ({ node: to.id, span: sites[0] }))],
        attempts: [() => splitAtProvider(configuration, node, firstApply.given)],
      };
    }
  },
};
