import { timingOf } from '../predict/index.js';
import { ownNodes } from './own-nodes.js';
import { headerOf, type Rule } from './rule.js';

export const alwaysDeferred: Rule = {
  name: 'always-deferred',
  about: 'A data source is read during apply on every run',
  remedy: 'Give the data source only arguments that are known at plan time, or it is read again in every apply.',
  details: [
    'That happens even in the steady state, as behind `timestamp()` in a trigger. The finding shows the chain to the cause.',
  ],
  severity: 'warning',
  *check({ configuration, steady, onCycles }) {
    for (const source of ownNodes(configuration, 'data')) {
      if (source.declaration.check || onCycles.has(source.node)) continue;
      const { id, read, explanation, chain } = timingOf(steady, source.node);
      // One that only follows another deferred read is that read's finding.
      const follows = chain.slice(1).some(({ node }) => configuration.graph.byId.get(node)?.kind === 'data');
      if (read !== 'apply' || follows) continue;
      yield {
        node: id,
        span: headerOf(source),
        chain,
        message: `\`${id}\` is read during apply on every run, so no plan is ever empty or shows its result. ${explanation}`,
      };
    }
  },
};
