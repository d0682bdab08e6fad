import {
  nestedBlockType,
  textOf,
  within,
  type Attribute,
  type Block,
  type Expression,
  type Range,
  type Span,
} from '../../../parser/index.js';
import { commentsIn, sourceText, withLeadingComments } from '../editing/index.js';
import { unfit } from '../proposal.js';
import { isNullLiteral, rootName, unwrap } from '../syntax.js';
import type { Binding, Field, Item } from './binding.js';
import {
  dynamicLoop,
  listLoop,
  marker,
  spell,
  switchLoop,
  unlessEmpty,
  whenNotNull,
  type Loop,
  type Place,
} from './loops.js';

/** One inline block, object or element: what becomes a resource. */
export interface Entry {
  readonly inline: string;
  readonly place: Place;
  readonly range: Range;
  readonly items: readonly Item[];
  readonly loops: readonly Loop[];
  /** Names to try for the resource, after its owner's. */
  readonly hints?: readonly string[];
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
  return { name, expression, code: spell(place, expression), comment: trailingComment(place, expression.end) };
}

/** Attribute syntax spells out every field, so the unused ones are written as empty. */
function isEmpty(expression: Expression): boolean {
  return (
    isNullLiteral(expression) || textOf(expression) === '' || (expression.kind === 'tuple' && !expression.items.length)
  );
}

const iteratorOf = (block: Block): string =>
  rootName(block.attributes.get('iterator')?.value) ?? nestedBlockType(block);

function dynamicParts(block: Block): [collection: Expression, content: Block] {
  return [
    block.attributes.get('for_each')?.value ?? unfit('no for_each'),
    block.blocks.find(({ type }) => type === 'content') ?? unfit('no content'),
  ];
}

function itemFrom(place: Place, part: Inline): Item {
  if ('value' in part) return fieldFrom(place, part.name, part.value);
  if (part.type !== 'dynamic') return { name: part.type, items: itemsIn(place, part) };
  const [collection, content] = dynamicParts(part);
  if (iteratorOf(part) === place.iterator) unfit('an inner iterator hides the outer');
  return {
    name: nestedBlockType(part),
    items: itemsIn(place, content),
    dynamic: { forEach: spell(place, collection), iterator: iteratorOf(part) },
  };
}

function itemsIn(place: Place, { attributes, blocks }: Block): Item[] {
  return [...[...attributes.values()].filter(({ value, name }) => !isEmpty(value) || name === 'prefix'), ...blocks].map(
    (part) => itemFrom(place, part),
  );
}

function objectItems(place: Place, object: Expression): Item[] {
  if (object.kind !== 'object') return unfit('not a literal object');
  return object.items
    .filter(({ value }) => !isEmpty(value))
    .map(({ key, value }) => fieldFrom(place, textOf(key) ?? unfit('a computed key'), value));
}

function blockEntries(place: Place, part: Inline): Entry[] {
  const inline = inlineName(part);
  if ('value' in part) {
    const list = unwrap(part.value);
    if (list.kind === 'tuple')
      return list.items.map((item) => ({ inline, place, range: item, items: objectItems(place, item), loops: [] }));
    if (list.kind !== 'for' || list.shape !== 'tuple' || list.keyName || list.condition)
      return unfit('the list cannot be repeated over');
    const inner = { ...place, element: list.valueName };
    return [
      {
        inline,
        place: inner,
        range: part,
        items: objectItems(inner, list.value),
        loops: [dynamicLoop(place, list.valueName, list.collection)],
      },
    ];
  }
  if (part.type !== 'dynamic') return [{ inline, place, range: part, items: itemsIn(place, part), loops: [] }];
  const [collection, content] = dynamicParts(part);
  const inner = { ...place, iterator: iteratorOf(part) };
  return [
    {
      inline,
      place: inner,
      range: part,
      items: itemsIn(inner, content),
      loops: [switchLoop(place, inner.iterator, collection, content) ?? dynamicLoop(place, inner.iterator, collection)],
    },
  ];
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
    list.args.every((part) => part.kind === 'tuple' || /groups|ids|arns/.test(name))
  ) {
    return list.args.flatMap((part) => elementsOf(place, name, part));
  }
  return isNullLiteral(list)
    ? []
    : [{ field: { code: marker(name, 'value'), expression: list }, loops: [listLoop(place, name, list)], range: list }];
}

/** Inline, null means "none". Standalone the argument is required, so the resource exists only when there is a value. */
function wholeEntry(place: Place, first: Inline, parts: readonly Inline[]): Entry {
  const entry = { inline: inlineName(first), place, range: place.owner.declaration.block, hints: [''] };
  const optional = parts.length === 1 && 'value' in first ? whenNotNull(place, first.value) : undefined;
  return optional
    ? {
        ...entry,
        items: [{ ...fieldFrom(place, entry.inline, optional.value), comment: trailingComment(place, first.end) }],
        loops: [optional.loop],
      }
    : { ...entry, items: parts.map((part) => itemFrom(place, part)), loops: [] };
}

export function readEntries(place: Place, binding: Binding, parts: readonly Inline[]): Entry[] {
  const [first] = parts;
  if (!first) return [];
  if (binding.shape === 'whole') return [wholeEntry(place, first, parts)];
  if (binding.shape !== 'elements') return parts.flatMap((part) => blockEntries(place, part));
  if (!('value' in first)) return unfit('not a list');
  return elementsOf(place, first.name, first.value).map(({ field, loops, range }) => ({
    inline: first.name,
    place,
    range,
    loops,
    items: [{ ...field, name: first.name }],
  }));
}

/** An inline part with the comments above it and after it, which move with it. */
export function extentOf(place: Place, part: Inline): Span {
  const { files } = place.run.configuration;
  const comment = trailingComment(place, part.end);
  const end = comment ? (files.get(part.file) ?? '').indexOf(comment, part.end) + comment.length : part.end;
  return { ...withLeadingComments(files, part), end };
}

/** The comments of the parts that stand in or before an entry, and after the one before it. */
export function commentsFor(place: Place, parts: readonly Inline[], entries: readonly Entry[]): string[][] {
  const { files } = place.run.configuration;
  const groups = entries.map((): string[] => []);
  for (const comment of parts.flatMap((part) => commentsIn(files, extentOf(place, part)))) {
    const own = entries.findIndex(({ range }) => within(comment, range) || comment.start < range.start);
    groups.at(own)?.push(sourceText(files, comment));
  }
  return groups;
}
