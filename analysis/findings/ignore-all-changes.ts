import { asReference } from '../../parser/index.js';
import { lifecycleOf } from '../editing/index.js';
import { ownResourcesWithBlocks } from './own-nodes.js';
import type { Rule } from './rule.js';

export const ignoreAllChanges: Rule = {
  name: 'ignore-all-changes',
  about: '`ignore_changes = all` hides drift',
  remedy: 'List the attributes that are meant, so that other drift still shows.',
  details: ['Whatever is changed outside Terraform, or later in the block itself, never shows in a plan.'],
  severity: 'note',
  *check({ configuration }) {
    for (const { node, declaration } of ownResourcesWithBlocks(configuration)) {
      const attribute = lifecycleOf(declaration.block)?.attributes.get('ignore_changes');
      if (!attribute || asReference(attribute.value)?.root !== 'all') continue;
      yield {
        node: node.id,
        span: attribute,
        message: `\`${node.id}\` ignores all changes: no plan shows its drift, and no edit or new value from a dependency reaches it. List only the arguments that something else manages.`,
      };
    }
  },
};
