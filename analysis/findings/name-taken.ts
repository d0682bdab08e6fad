import { namesTaken, type FixedName } from '../impact/index.js';
import { createFirst } from './create-first.js';
import type { Rule } from './rule.js';

function remedyOf({ naming, attribute }: FixedName): string {
  if (naming.isAddress) return `Give the new one another \`${attribute.name}\`, or do without the flag.`;
  return naming.prefix ? `Use \`${naming.prefix.argument}\`.` : 'Give the new one another name.';
}

export const nameTaken: Rule = {
  name: 'name-taken',
  about: 'A replacement is created first, under a name or an address that the old object still holds',
  remedy: 'Give each new object a name of its own, as `name_prefix` does.',
  details: [
    "It is reported with `--replace` and `--change`, for what they replace. The resource has `create_before_destroy`, or takes it on from something that depends on it, and its name stays the same. A subnet's range, a route's destination, a private IP, a DNS label, a listener's port and a rule's priority count as a name does.",
    'Fix: `create-first`, as for `destroyed-in-use`. There is none for an address, or for a type that others tend to know by its name, such as a role or a database.',
  ],
  severity: 'warning',
  isFixExpected: true,
  *check({ chosen, steady }) {
    for (const taken of namesTaken(chosen)) {
      const { node, from, attribute, naming, isSure } = taken;
      const flag =
        from === node.id ? 'has `create_before_destroy`' : `takes on \`create_before_destroy\` from \`${from}\``;
      const held = naming.isAddress ? `\`${attribute.name}\`` : 'name';
      const [created, outcome] = isSure ? ['the new object is', 'fails'] : ['a new object is likely', 'may fail'];
      yield {
        node: node.id,
        span: attribute,
        message: `\`${node.id}\` ${flag}, so ${created} created while the old one has the same ${held}, and the apply ${outcome}: "${naming.refusal}". ${remedyOf(taken)}`,
        isCertain: isSure,
        attempts: [() => createFirst({ chosen, steady }, node)],
      };
    }
  },
};
