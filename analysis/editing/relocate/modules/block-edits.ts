// The edits inside one block: its `depends_on` and its new arguments.
import { spanOf, within, type Attribute, type Block, type Expression, type Range } from '../../../../parser/index.js';
import { addAttribute, addToList } from '../../declarations.js';
import { lineEnd, replace, type EditBuilder } from '../../edit-builder.js';
import { removeFromList, removeWithComments } from '../../removal.js';
import { commentsIn, sourceText, withComments } from '../../source-text.js';
import { refuse } from '../relocation.js';
import type { WaitChange } from './rewiring.js';

export function writeWaits(builder: EditBuilder, block: Block, { replaced, added }: WaitChange): void {
  const list = block.attributes.get('depends_on');
  if (list && list.value.kind !== 'tuple') refuse('`depends_on` is not a list', list);
  const items = list?.value.kind === 'tuple' ? list.value.items : [];
  const spanOfItem = (item: Range): ReturnType<typeof spanOf> => spanOf(block.file, item);
  const changed = new Map<Expression, readonly string[]>();
  for (const [reference, entries] of replaced)
    for (const item of items.filter((each) => within(reference, each))) changed.set(item, entries);
  const written = new Set(
    items.flatMap((item) => (changed.has(item) ? [] : sourceText(builder.files, spanOfItem(item)))),
  );
  const unwritten = (entries: Iterable<string>): string[] =>
    [...entries].filter((entry) => !written.has(entry) && written.add(entry));
  const kept = new Map([...changed].map(([item, entries]) => [item, unwritten(entries)]));
  const isImplied = (entry: string): boolean =>
    /^module\.[^.]+\./.test(entry) && written.has(entry.split('.', 2).join('.'));
  const extra = unwritten([...added].filter((entry) => !isImplied(entry)));
  const [emptied] = [...kept.values()].filter(({ length }) => !length);
  if (emptied) emptied.push(...extra);
  else if (extra.length && !kept.size) addToList(builder, block, 'depends_on', extra);
  else [...kept.values()].at(-1)?.push(...extra);

  const gone = [...kept].flatMap(([item, { length }]) => (length ? [] : item));
  const separator = list && sourceText(builder.files, list).includes('\n') ? ',\n' : ', ';
  for (const [item, entries] of kept) if (entries.length) replace(builder, spanOfItem(item), entries.join(separator));
  if (!list || !gone.length) return;
  // A comment on a wait that lives on elsewhere is kept.
  const comments = commentsIn(builder.files, withComments(builder.files, list));
  if (gone.length < items.length) removeFromList(builder, block.file, items, gone);
  else if (!comments.length) removeWithComments(builder, list);
  else
    replace(
      builder,
      withComments(builder.files, list),
      comments.map((each) => sourceText(builder.files, each)).join('\n'),
    );
}

const OF_THE_CALL = /^(source|version|providers|depends_on)$/;

/** Puts a call's new inputs after those that stay. */
export function addInputs(
  builder: EditBuilder,
  block: Block,
  lines: readonly string[],
  gone: readonly Attribute[],
): void {
  if (!lines.length) return;
  const text = builder.files.get(block.file) ?? '';
  const staying = [...block.attributes.values()].filter((each) => !gone.includes(each));
  const anchor =
    staying.findLast(({ name }) => !OF_THE_CALL.test(name)) ??
    staying.findLast(({ name }) => /^(source|version)$/.test(name));
  const at = anchor && lineEnd(text, anchor.end);
  if (!anchor || !at || at >= block.end) return addAttribute(builder, block, lines.join('\n'));
  builder.edits.push({ file: block.file, start: at, end: at, text: `\n${lines.join('\n')}` });
}
