import { doubtfulCalls, hopsOf, isWhollyKnown, repetitionsOf } from '../timing/index.js';
import type { Rule } from './rule.js';

export const unknownCount: Rule = {
  name: 'unknown-count',
  about: '`count`, or the keys of `for_each`, are not known at plan time',
  *check({ configuration: { graph, declared }, chosen }) {
    for (const node of graph.nodes) {
      const own = declared[node.index];
      const attributes =
        own && (own.declaration.type || node.kind === 'module') ? own.declaration.block.attributes : undefined;
      const attribute = attributes?.get('count') ?? attributes?.get('for_each');
      if (!own || !attribute || node.id.endsWith(' (close)') || isWhollyKnown(chosen, own.scope, attribute)) continue;

      const blocked = repetitionsOf(chosen, own).filter(({ doubt }) => doubt?.kind === 'unknown' || doubt?.likely);

      const { doubt, instances: [sample] = [] } =
        blocked.find((each) => each.doubt?.kind === 'unknown') ?? blocked[0] ?? {};
      if (!doubt) continue;
      const isSure = doubt.kind === 'unknown' && !!sample && !doubtfulCalls(sample.module).length;
      const subject = attribute.name === 'count' ? 'The `count`' : 'A key of the `for_each`';
      const remedy =
        attribute.name === 'count'
          ? 'Base it on a variable or on the length of a list.'
          : 'Use a map with fixed keys, and put what is unknown in its values.';
      yield {
        severity: isSure ? 'error' : 'warning',
        node: node.id,
        span: attribute,
        message: `${subject} of \`${own.scope.prefix}${own.declaration.address}\` is not known at plan time: ${doubt.why}. Terraform ${isSure ? 'stops' : 'probably stops'} with "Invalid ${attribute.name} argument". ${remedy}`,
        chain: [{ node: node.id, span: attribute }, ...hopsOf(doubt.trail)],
      };
    }
  },
};
