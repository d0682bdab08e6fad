import {
  contentOf,
  iteratorName,
  nestedBlockType,
  textOf,
  type Attribute,
  type Block,
  type Expression,
  type Range,
} from '../../../parser/index.js';
import { isNullLiteral, unwrap } from '../../editing/index.js';
import { LIST_OF_IDS, MEANT_WHEN_EMPTY, type Binding } from '../../knowledge/index.js';
import { unfit } from '../unfit.js';
import { isField, type Field, type Item } from './items.js';
import { standIn } from './loop-variables.js';
import { dynamicLoop, listLoop, switchLoop, unlessEmpty, type Loop } from './loops.js';
import { whenNotNull } from './optional-value.js';
import { mayBeNull, spell, type Place } from './place.js';

/** One inline block, object or element: what becomes a resource. */
export interface Entry {
  readonly inline: string;
  readonly place: Place;
  readonly range: Range;
  readonly items: readonly Item[];
  readonly loops: readonly Loop[];
  /** Names to try for the resource, after its owner's. */
  readonly hints?: readonly string[];
  /** For one of several rules from a block: the list element that it is for. */
  readonly element?: Range;
}

export type Inline = Attribute | Block;

export function inlineParts({ attributes, blocks }: Block, names: readonly string[]): Inline[] {
  return [
    ...names.flatMap((name) => attributes.get(name) ?? []),
    ...blocks.filter((block) => names.includes(nestedBlockType(block))),
  ].sort((a, b) => a.start - b.start);
}

export const inlineName = (part: Inline): string => ('value' in part ? part.name : nestedBlockType(part));

/** The comment that ends the line after an offset. */
export function trailingComment({ run, owner }: Place, end: number): string | undefined {
  const text = run.configuration.files.get(owner.declaration.span.file) ?? '';
  return /^[ \t]*,?[ \t]*((?:#|\/\/).*)/.exec(text.slice(end, end + 500))?.[1];
}

function fieldFrom(place: Place, name: string, expression: Expression): Field {
  const comment = trailingComment(place, expression.end);
  return { name, expression, code: spell(place, expression), comment, mayBeNull: mayBeNull(place, expression) };
}

/** Attribute syntax spells out every field, so the unused ones are written as empty. */
function isEmpty(expression: Expression): boolean {
  return (
    isNullLiteral(expression) ||
    textOf(expression) === '' ||
    ((expression.kind === 'tuple' || expression.kind === 'object') && !expression.items.length)
  );
}

function dynamicParts(block: Block): [collection: Expression, content: Block] {
  return [
    block.attributes.get('for_each')?.value ?? unfit('a `dynamic` block has no `for_each`'),
    contentOf(block) ?? unfit('a `dynamic` block has no `content`'),
  ];
}

function itemFrom(place: Place, part: Inline): Item {
  if ('value' in part) return fieldFrom(place, part.name, part.value);
  if (part.type !== 'dynamic') return { name: part.type, items: itemsIn(place, part) };
  const [collection, content] = dynamicParts(part);
  if (iteratorName(part) === place.iterator) unfit('an inner iterator hides the outer');
  return {
    name: nestedBlockType(part),
    items: itemsIn(place, content),
    dynamic: { forEach: spell(place, collection), iterator: iteratorName(part) },
  };
}

function itemsIn(place: Place, { attributes, blocks }: Block): Item[] {
  const set = [...attributes.values()].filter(({ value, name }) => !isEmpty(value) || MEANT_WHEN_EMPTY.test(name));
  return [...set, ...blocks].map((part) => itemFrom(place, part));
}

function objectItems(place: Place, object: Expression): Item[] {
  if (object.kind !== 'object') return unfit('the value is not written out as an object');
  return object.items
    .filter(({ value }) => !isEmpty(value))
    .map(({ key, value }) => fieldFrom(place, textOf(key) ?? unfit('a key is computed'), value));
}

function blockEntries(place: Place, part: Inline): Entry[] {
  const inline = inlineName(part);
  if ('value' in part) {
    const list = unwrap(part.value);
    if (list.kind === 'tuple')
      return list.items.map((item) => ({ inline, place, range: item, items: objectItems(place, item), loops: [] }));
    if (list.kind !== 'for' || list.shape !== 'tuple' || list.keyName || list.condition)
      return unfit('the keys of its list are not known at plan time');
    const inner = { ...place, element: list.valueName };
    const items = objectItems(inner, list.value);
    return [{ inline, place: inner, range: part, items, loops: [dynamicLoop(place, list.valueName, list.collection)] }];
  }
  if (part.type !== 'dynamic') return [{ inline, place, range: part, items: itemsIn(place, part), loops: [] }];
  const [collection, content] = dynamicParts(part);
  const inner = { ...place, iterator: iteratorName(part) };
  const items = itemsIn(inner, content);
  const loop = switchLoop(place, inner.iterator, collection, content) ?? dynamicLoop(place, inner.iterator, collection);
  return [{ inline, place: inner, range: part, items, loops: [loop] }];
}

/** Each element of a list as code, with the loop that it needs when the list is not spelled out. */
export function elementsOf(
  place: Place,
  name: string,
  written: Expression,
): { field: Omit<Field, 'name'>; loops: Loop[]; range: Range }[] {
  const list = unwrap(written);
  if (list.kind === 'tuple')
    return list.items.map((item) => ({
      field: { ...fieldFrom(place, name, unwrap(item)), comment: trailingComment(place, item.end) },
      loops: [],
      range: item,
    }));
  const [only] = list.kind === 'call' ? list.args : [];
  if (list.kind === 'call' && list.name === 'distinct' && only?.kind === 'tuple') return elementsOf(place, name, only);
  if (list.kind === 'call' && list.name === 'compact' && only?.kind === 'tuple')
    return elementsOf(place, name, only).map((element) => ({
      ...element,
      loops: unlessEmpty(place, name, element.field.expression),
    }));
  if (
    list.kind === 'call' &&
    /^(concat|toset|tolist)$/.test(list.name) &&
    !list.expandsLast &&
    list.args.every((part) => part.kind === 'tuple' || LIST_OF_IDS.test(name))
  ) {
    return list.args.flatMap((part) => elementsOf(place, name, part));
  }
  if (isNullLiteral(list)) return [];
  const field = { code: standIn(name, 'value'), expression: list };
  return [{ field, loops: [listLoop(place, name, list)], range: list }];
}

/** Standalone, one block at least is required, so the resource exists only when a `dynamic` block makes one. */
function whenAnyBlock(items: readonly Item[]): Loop[] {
  const lengths = items.flatMap((item) => (!isField(item) && item.dynamic ? `length(${item.dynamic.forEach})` : []));
  return lengths.length < items.length
    ? []
    : [{ name: 'set', form: 'condition', collection: `${lengths.join(' + ')} > 0` }];
}

/** Inline, null means "none". Standalone the argument is required, so the resource exists only when there is a value. */
function wholeEntry(place: Place, first: Inline, parts: readonly Inline[]): Entry {
  const entry = { inline: inlineName(first), place, range: place.owner.declaration.block, hints: [''] };
  const [optional] = parts.flatMap((part) => ('value' in part && whenNotNull(place, part.value)) || []);
  if (optional && parts.length > 1) unfit('one of the arguments that move together may be null');
  const items = parts.map((part) => itemFrom(place, part));
  return optional
    ? {
        ...entry,
        items: [{ ...fieldFrom(place, entry.inline, optional.value), comment: trailingComment(place, first.end) }],
        loops: [optional.loop],
      }
    : { ...entry, items, loops: whenAnyBlock(items) };
}

export function readEntries(place: Place, binding: Binding, parts: readonly Inline[]): Entry[] {
  const [first] = parts;
  if (!first) return [];
  if (binding.shape === 'whole') return [wholeEntry(place, first, parts)];
  if (binding.shape !== 'elements') return parts.flatMap((part) => blockEntries(place, part));
  if (!('value' in first)) return unfit('the value is not written out as a list');
  return elementsOf(place, first.name, first.value).map(({ field, loops, range }) => ({
    inline: first.name,
    place,
    range,
    loops,
    items: [{ ...field, name: first.name }],
  }));
}
