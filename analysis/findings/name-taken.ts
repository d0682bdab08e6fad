import { namesTaken } from '../impact/index.js';
import { createFirst } from './create-first.js';
import type { Rule } from './rule.js';

export const nameTaken: Rule = {
  name: 'name-taken',
  about: 'A replacement is created first, under a name that the old object still holds',
  remedy: 'Give each new object a name of its own, as `name_prefix` does.',
  details: [
    'It is reported with `--replace` and `--change`, for what they replace. The resource has `create_before_destroy`, or takes it on from something that depends on it, and its name stays the same.',
    'Fix: `create-first`, as for `destroyed-in-use`. There is none for a type that others tend to know by its name, such as a role or a database.',
  ],
  severity: 'warning',
  *check({ chosen }) {
    for (const { node, from, attribute, naming } of namesTaken(chosen)) {
      const flag =
        from === node.id ? 'has `create_before_destroy`' : `takes on \`create_before_destroy\` from \`${from}\``;
      const remedy = naming.prefix ? `Use \`${naming.prefix.argument}\`.` : 'Give the new one another name.';
      yield {
        node: node.id,
        span: attribute,
        message: `\`${node.id}\` ${flag}, so the new object is created while the old one has the same name, and the apply fails: "${naming.refusal}". ${remedy}`,
        attempts: [() => createFirst(chosen, node)],
      };
    }
  },
};
