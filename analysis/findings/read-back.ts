import { managedTwin, readResourceInstead } from '../refactors/index.js';
import { ownNodes } from './own-nodes.js';
import { headerOf, type Rule } from './rule.js';

export const readBack: Rule = {
  name: 'read-back',
  about: 'A data source looks up what this configuration manages',
  remedy: 'Refer to the resource instead of looking it up.',
  details: ['It may do so by a reference, or by the same name. Fix: `read-directly`.'],
  severity: 'warning',
  *check({ configuration, firstApply }) {
    for (const lookup of ownNodes(configuration, 'data')) {
      const { node, scope } = lookup;
      const twin = managedTwin(firstApply, node);
      // A module that is also called elsewhere takes a name so that it can work without the resource.
      const isShared =
        twin?.module !== node.module &&
        [...configuration.scopes.values()].some((other) => other !== scope && other.module === scope.module);
      if (!twin || isShared) continue;
      yield {
        node: node.id,
        span: headerOf(lookup),
        message: `\`${node.id}\` looks up \`${twin.id}\`, which this configuration manages. The read either waits for apply whenever that changes, or runs before it exists. Refer to the resource.`,
        attempts: [() => readResourceInstead(firstApply, node, twin)],
      };
    }
  },
};
