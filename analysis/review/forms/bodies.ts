// The arguments and nested blocks of a block.
import {
  addToGroup,
  contentOf,
  headerSpan,
  isMetaArgument,
  isMetaBlock,
  iteratorName,
  nestedBlockType,
  type Block,
} from '../../../parser/index.js';
import { formOfAttribute } from './expressions.js';
import { call, listOf, mapOf, partsOf, withOrigin, type Form, type Forms } from './form.js';
import { anyPass } from './loops.js';
import { each, entriesOf, keysOf } from './members.js';
import { binding, type Place } from './place.js';

export type Fields = ReadonlyMap<string, Form>;

export const keyAndValue = (forms: Forms, key: Form, value: Form): Form =>
  mapOf(forms, new Map<string, Form>().set('key', key).set('value', value));

function oneBlock(block: Block, place: Place): Form {
  return withOrigin(mapOf(place.forms, bodyForms(block, place, false)), { kind: 'written', span: headerSpan(block) });
}

function expanded(block: Block, place: Place): Form {
  const { forms } = place;
  if (block.type !== 'dynamic') return listOf(forms, [oneBlock(block, place)]);
  const [attribute, content] = [block.attributes.get('for_each'), contentOf(block)];
  if (!attribute || !content) return listOf(forms, []);
  const iterator = iteratorName(block);
  const contentAt = (outer: Place, key: Form, item: Form): Form =>
    oneBlock(content, binding(outer, iterator, keyAndValue(forms, key, item)));
  const source = formOfAttribute(attribute, place);
  const blocks = entriesOf(forms, source)?.map(([key, item]) => contentAt(place, key, item));
  if (blocks) return listOf(forms, blocks);
  const { key, item, inside } = anyPass(place, source);
  return each(forms, keysOf(source), contentAt(inside, key, item));
}

/** What the provider is given: each argument and each type of nested block, by name. */
export function bodyForms(block: Block, place: Place, isTop = true): Map<string, Form> {
  const { forms } = place;
  const fields = new Map<string, Form>();
  for (const attribute of block.attributes.values())
    if (!isTop || !isMetaArgument(attribute.name)) fields.set(attribute.name, formOfAttribute(attribute, place));
  const groups = new Map<string, Block[]>();
  for (const inner of block.blocks)
    if (!isTop || !isMetaBlock(inner)) addToGroup(groups, nestedBlockType(inner), inner);
  for (const [type, blocks] of groups) {
    const parts = blocks.map((inner) => expanded(inner, place));
    const isListed = parts.every(({ shape }) => shape.content.kind === 'list');
    const whole = isListed ? listOf(forms, parts.flatMap(partsOf)) : call(forms, 'concat', parts);
    fields.set(type, withOrigin(whole, { kind: 'written', span: blocks[0] && headerSpan(blocks[0]) }));
  }
  return fields;
}
