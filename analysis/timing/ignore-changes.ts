import { asReference, stepKey, textOf, type Block, type NameReference } from '../../parser/index.js';
import { MAP_ARGUMENT } from './provider-facts.js';
import { fieldsOf, itemsOf, list, mapping, OPAQUE, type Value } from './value.js';

type Path = readonly (string | number | undefined)[];

/** Terraform accepts `tags.Name` for a map's key, and then ignores nothing. Only `tags["Name"]` works. */
function isDottedMapKey({ root, steps }: NameReference): boolean {
  return steps.at(-1)?.kind === 'attribute' && MAP_ARGUMENT.test(String(stepKey(steps.at(-2)) ?? root));
}

function ignoredPaths(block: Block): readonly Path[] | 'all' {
  const written = block.blocks.find(({ type }) => type === 'lifecycle')?.attributes.get('ignore_changes')?.value;
  if (written?.kind !== 'tuple') return asReference(written)?.root === 'all' ? 'all' : [];
  if (written.items.some((item) => textOf(item) === '*')) return 'all';
  return written.items
    .flatMap((item) => asReference(item) ?? [])
    .filter((path) => !isDottedMapKey(path))
    .map(({ root, steps }) => [root, ...steps.map(stepKey)]);
}

/** Whether `ignore_changes` covers any part of the argument. */
export function isIgnored(block: Block, argument: string): boolean {
  const paths = ignoredPaths(block);
  return paths === 'all' || paths.some(([root]) => root === argument);
}

function keepStored(value: Value, [key, ...rest]: Path): Value {
  if (key === undefined) return OPAQUE;
  if (value.kind === 'list')
    return list(
      itemsOf(value).map((item, i) => (i === key ? keepStored(item, rest) : item)),
      value.form,
    );
  if (value.kind !== 'mapping') return value;
  return mapping(
    new Map([...fieldsOf(value)].map(([name, field]) => [name, name === key ? keepStored(field, rest) : field])),
    value.others,
  );
}

/** The arguments with everything that `ignore_changes` covers left as the state has it. */
export function withoutIgnored(block: Block, fields: ReadonlyMap<string, Value>): Map<string, Value> {
  const paths = ignoredPaths(block);
  const apply = (name: string, value: Value): Value =>
    paths === 'all'
      ? OPAQUE
      : paths.reduce((kept, [root, ...rest]) => (root === name ? keepStored(kept, rest) : kept), value);
  return new Map([...fields].map(([name, value]) => [name, apply(name, value)]));
}
