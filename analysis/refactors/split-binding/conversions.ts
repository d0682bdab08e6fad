import { textOf } from '../../../parser/index.js';
import { asOperand, quote } from '../../editing/index.js';
import type { Conversion, Setting } from '../../knowledge/index.js';
import { unfit } from '../unfit.js';
import { fieldOf, isField, type Field, type Item } from './items.js';

type Row<Kind> = Extract<Conversion, { kind: Kind }>;

/** Where an entry stands among those that move. */
export interface Position {
  readonly inline: string;
  readonly isFirst: boolean;
  readonly isRepeated: boolean;
  /** Takes what the conversions assume. */
  readonly assumptions: Set<string>;
}

const fieldFor = ({ name, code }: Setting): Field => ({ name, code });

/** The argument as it is written, with its inline default where it may be null. */
function orDefault(field: Field | undefined, setting: Setting): Field {
  if (!field?.mayBeNull) return field ?? fieldFor(setting);
  const written = asOperand(field.code);
  // `coalesce` passes over an empty string too.
  const code =
    setting.code === '""' ? `${written} == null ? "" : ${written}` : `coalesce(${field.code}, ${setting.code})`;
  return { ...field, code, mayBeNull: false };
}

function changing(items: readonly Item[], name: string, change: (item: Item) => Item): Item[] {
  return items.map((item) => (item.name === name ? change(item) : item));
}

function withDefault(items: readonly Item[], row: Row<'default'>): readonly Item[] {
  const written = fieldOf(items, row.name);
  const block = items.find(({ name }) => name === row.after);
  if (row.after && !block) return items.filter((item) => item !== written);
  if (block && !isField(block) && block.dynamic)
    unfit(`what a \`dynamic\` \`${block.name}\` needs beside it may differ`);
  if (written) return changing(items, row.name, () => orDefault(written, row));
  return items.toSpliced(block ? items.indexOf(block) + 1 : items.length, 0, fieldFor(row));
}

function addedToFirst(items: readonly Item[], row: Row<'add-to-first'>, position: Position): readonly Item[] {
  if (!position.isFirst) return items;
  if (position.isRepeated) unfit(`just one of its resources must set \`${row.name}\`, and the list is not written out`);
  return [...items, fieldFor(row)];
}

function wrapped(item: Item, { name, block, to = name }: Row<'wrap'>): Item {
  const items = [{ ...item, name: to }];
  if (!isField(item) || !item.mayBeNull) return { name: block, items };
  return { name: block, items, dynamic: { forEach: `${asOperand(item.code)} == null ? [] : [1]`, iterator: block } };
}

function respelled(item: Item, { values }: Row<'respell'>): Item {
  const value = isField(item) ? values.get(textOf(item.expression) ?? '') : undefined;
  return value ? { ...item, code: quote(value) } : item;
}

function switched(item: Item, { to, on, off }: Row<'switch'>): Item {
  if (!isField(item)) return item;
  if (item.code === 'true') return { name: to, code: quote(on) };
  if (item.code === 'false') return { name: to, code: quote(off) };
  return { name: to, code: `${asOperand(item.code)} ? ${quote(on)} : ${quote(off)}` };
}

function convertedInside(item: Item, { name, to = name, conversions }: Row<'inside'>, position: Position): Item {
  return isField(item) ? item : { ...item, name: to, items: converted(item.items, conversions, position) };
}

function pairOrGroup(items: readonly Item[], { name, pair, group }: Row<'pair-or-group'>): readonly Item[] {
  const map = fieldOf(items, name)?.expression;
  if (!map) return items;
  const [first, another] = map.kind === 'object' ? map.items : [];
  const key = textOf(first?.key);
  const value = textOf(first?.value);
  if (key === undefined || value === undefined || another || items.length > 1) return [{ name: group, items }];
  const fields = [
    { name: pair.key, code: quote(key) },
    { name: pair.value, code: quote(value) },
  ];
  return [{ name: pair.block, items: fields }];
}

function collected(items: readonly Item[], { name, element, by, lists }: Row<'collect'>): Item[] {
  const grants = items
    .filter((item) => item.name === name)
    .map((item) => (isField(item) || item.dynamic ? unfit('the grants are not spelled out') : item.items));
  const sortOf = (grant: readonly Item[]): string =>
    textOf(fieldOf(grant, by)?.expression) ?? unfit(`the ${by} is not spelled out`);
  const fields = Object.entries(lists).flatMap(([sort, list]): Field[] => {
    const codes = grants
      .filter((grant) => sortOf(grant) === sort)
      .map((grant) => fieldOf(grant, element)?.code ?? unfit(`a grant has no \`${element}\``));
    if (!codes.length) return [];
    return [{ name: list, code: codes.length > 1 ? `[\n${codes.join(',\n')},\n]` : `[${codes.join()}]` }];
  });
  return [...items.filter((item) => item.name !== name), ...fields];
}

/** One that stands alone was never empty. */
function emptyAsNull(items: readonly Item[], { names, lists }: Row<'one-of'>): readonly Item[] {
  const rivals = items.filter(isField).filter(({ name }) => names.test(name));
  if (rivals.length < 2) return items;
  return items.map((item) => {
    if (!isField(item) || !rivals.includes(item) || /^(literal|tuple)$/.test(item.expression?.kind ?? '')) return item;
    const code = asOperand(item.code);
    const isEmpty = lists?.test(item.name) ? `try(length(${item.code}), 0) == 0` : `${code} == ""`;
    return { ...item, code: `${isEmpty} ? null : ${code}` };
  });
}

function convertedBy(items: readonly Item[], row: Conversion, position: Position): readonly Item[] {
  switch (row.kind) {
    case 'mark':
      return position.inline === row.inline ? [fieldFor(row), ...items] : items;
    case 'add-to-first':
      return addedToFirst(items, row, position);
    case 'default':
      return withDefault(items, row);
    case 'require':
      return row.defaults.map((setting) => orDefault(fieldOf(items, setting.name), setting));
    case 'drop':
      return fieldOf(items, row.beside) ? items.filter(({ name }) => name !== row.name) : items;
    case 'refuse':
      return items.some(({ name }) => row.names.test(name)) ? unfit('the standalone form has no such argument') : items;
    case 'refuse-value':
      return textOf(fieldOf(items, row.name)?.expression) === row.value ? unfit(row.reason) : items;
    case 'one-of':
      return emptyAsNull(items, row);
    case 'refuse-both':
      return [row.name, row.beside].every((wanted) => items.some(({ name }) => name === wanted))
        ? unfit(`an entry has both \`${row.name}\` and \`${row.beside}\`, and only one of them counts`)
        : items;
    case 'assume':
      if (items.some((item) => item.name === row.name && !isField(item) && !item.items.length))
        position.assumptions.add(row.ifEmpty);
      return items;
    case 'rename':
      return changing(items, row.name, (item) => ({ ...item, name: row.to }));
    case 'respell':
      return changing(items, row.name, (item) => respelled(item, row));
    case 'switch':
      return changing(items, row.name, (item) => switched(item, row));
    case 'wrap':
      return changing(items, row.name, (item) => wrapped(item, row));
    case 'inside':
      return changing(items, row.name, (item) => convertedInside(item, row, position));
    case 'pair-or-group':
      return pairOrGroup(items, row);
    case 'collect':
      return collected(items, row);
  }
}

/** An entry's arguments and blocks, after each of the conversions in turn. */
export function converted(
  items: readonly Item[],
  conversions: readonly Conversion[],
  position: Position,
): readonly Item[] {
  return conversions.reduce((result, row) => convertedBy(result, row, position), items);
}
