import { asReference } from '../../parser/index.js';
import { lifecycleOf } from '../refactors/index.js';
import { ownNodes, type Rule } from './rule.js';

export const ignoreAllChanges: Rule = {
  name: 'ignore-all-changes',
  about: '`ignore_changes = all` hides drift',
  *check({ configuration }) {
    for (const { node, declaration } of ownNodes(configuration, 'resource')) {
      const attribute = lifecycleOf(declaration.block)?.attributes.get('ignore_changes');
      if (!attribute || asReference(attribute.value)?.root !== 'all') continue;
      yield {
        severity: 'note',
        node: node.id,
        span: attribute,
        message: `\`${node.id}\` ignores all changes: no plan shows its drift, and no edit or new value from a dependency reaches it. List only the arguments that something else manages.`,
      };
    }
  },
};
