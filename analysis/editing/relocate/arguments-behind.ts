// One step from a reference to the source that gives its value.
import {
  stepKey,
  textOf,
  type Attribute,
  type Declared,
  type Expression,
  type NameReference,
  type Step,
} from '../../../parser/index.js';
import { splitReference } from '../syntax.js';

export interface Argument extends Declared {
  readonly attribute: Attribute;
  /** The part of its value that matters. */
  readonly value: Expression;
}

/** The part of a value that some steps pick, as far as it is written out. */
function narrowed(whole: Expression, steps: readonly Step[]): Expression {
  let part = whole;
  for (const step of steps) {
    const items = part.kind === 'object' && stepKey(step) !== undefined ? part.items : [];
    const member = items.find(({ key }) => textOf(key) === stepKey(step));
    if (!member) break;
    part = member.value;
  }
  return part;
}

export function argumentOf(
  holder: Declared,
  attribute: Attribute | undefined,
  steps: readonly Step[] = [],
): Argument[] {
  return attribute ? [{ ...holder, attribute, value: narrowed(attribute.value, steps) }] : [];
}

/** The arguments that a reference takes its value from. */
export function argumentsBehind(holder: Declared, reference: NameReference): Argument[] {
  const { scope } = holder;
  if (reference.root === 'each') return membersBehind(holder, reference);
  const { address, rest } = splitReference(reference);
  const declaration = scope.module?.declarations.get(address);
  if (!declaration) return [];
  const { kind, block } = declaration;
  const name = rest.find((step) => step.kind === 'attribute')?.name ?? '';
  if (kind === 'local') return argumentOf({ scope, declaration }, declaration.value, rest);
  if (kind === 'module') {
    const inner = scope.children.get(declaration.name);
    const output = inner?.module?.declarations.get(`output.${name}`);
    return inner && output
      ? argumentOf({ scope: inner, declaration: output }, output.block.attributes.get('value'))
      : [];
  }
  if (kind !== 'variable') return argumentOf({ scope, declaration }, block.attributes.get(name));
  const { caller } = scope;
  const passed = caller?.call.block.attributes.get(declaration.name);
  if (caller && passed) return argumentOf({ scope: caller.scope, declaration: caller.call }, passed, rest);
  return argumentOf({ scope, declaration }, block.attributes.get('default'), rest);
}

/** What `each.value` may be, where the map is written out in the block or in a local value. */
function membersBehind(holder: Declared, { steps: [first, ...rest] }: NameReference): Argument[] {
  const [own] =
    stepKey(first) === 'value' ? argumentOf(holder, holder.declaration.block.attributes.get('for_each')) : [];
  const isNamed = own?.value.kind === 'reference' && ['local', 'var'].includes(own.value.root);
  const [map] = own && isNamed ? argumentsBehind(holder, own.value) : [own];
  if (map?.value.kind !== 'object') return [];
  return map.value.items.map(({ value }) => ({ ...map, value: narrowed(value, rest) }));
}
