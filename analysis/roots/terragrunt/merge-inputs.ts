import { fieldsOf, isNull, itemsOf, list, mapFields, mapping, OPAQUE, type Value } from '../../evaluate/index.js';
import { knownFields } from './sections.js';

type MergeMembers = (parent: Value, child: Value) => Value;

const ANY_OTHER = { get: () => OPAQUE, sample: OPAQUE };

const listedFields = (value: Value): ReadonlyMap<string, Value> =>
  value.kind === 'mapping' ? fieldsOf(value) : new Map();

/** An object whose members cannot all be told may have one of any name. */
function mergeObjects(parent: Value, child: Value, mergeMembers: MergeMembers): Value {
  const [isParentWhole, isChildWhole] = [!!knownFields(parent), !!knownFields(child)];
  const inherited = listedFields(parent);
  const fields = mapFields(inherited, (field) => (isChildWhole ? field : OPAQUE));
  for (const [name, field] of listedFields(child)) {
    const below = inherited.get(name) ?? (isParentWhole ? undefined : OPAQUE);
    fields.set(name, below ? mergeMembers(below, field) : field);
  }
  return mapping(fields, 'object', isParentWhole && isChildWhole ? undefined : ANY_OTHER);
}

export const mergeShallowly = (parent: Value, child: Value): Value => mergeObjects(parent, child, (_, field) => field);

/** Objects are merged and lists are joined, at any depth. Terragrunt fails on a list over anything but a list. */
export function mergeDeeply(parent: Value, child: Value): Value {
  return mergeObjects(parent, child, (below, above) => {
    if (below.kind === 'mapping' && above.kind === 'mapping') return mergeDeeply(below, above);
    if (below.kind === 'list' && above.kind === 'list') return list([...itemsOf(below), ...itemsOf(above)], 'tuple');
    const replaces =
      above.kind === 'constant' || (above.kind === 'mapping' && (below.kind === 'constant' || below.kind === 'list'));
    return replaces || isNull(below) ? above : OPAQUE;
  });
}
