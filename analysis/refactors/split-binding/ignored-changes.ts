import { distinct } from '../../../parser/index.js';
import {
  addIgnoredChanges,
  lifecycleOf,
  removeFromList,
  removeWithComments,
  rootName,
  type EditBuilder,
} from '../../editing/index.js';
import type { Binding } from '../../knowledge/index.js';
import { isIgnored } from '../../predict/index.js';
import type { Editable } from '../editable.js';
import type { Item } from './items.js';

/** What the owner was told to leave alone, or left alone unasked, the new resource leaves alone. */
export function ignoredIn(
  { declaration: { block } }: Editable,
  binding: Binding,
  inline: string,
  items: readonly Item[],
): string[] {
  const written = distinct(items.map(({ name }) => name));
  const isTold = !binding.ownerIgnores?.includes(inline) && isIgnored(block, inline);
  return [...(isTold ? written : []), ...(binding.computedOnlyInline ?? []).filter((name) => !written.includes(name))];
}

/** The owner ignores what it would otherwise undo, and stops naming what has left it. */
export function updateIgnoreChanges(
  builder: EditBuilder,
  { declaration: { block } }: Editable,
  binding: Binding,
  names: readonly string[],
): void {
  const needed = names.filter((name) => binding.ownerIgnores?.includes(name));
  if (needed.length)
    return addIgnoredChanges(
      builder,
      block,
      needed.filter((name) => !isIgnored(block, name)),
    );
  const lifecycle = lifecycleOf(block);
  const attribute = lifecycle?.attributes.get('ignore_changes');
  if (!lifecycle || attribute?.value.kind !== 'tuple') return;
  const { items } = attribute.value;
  const gone = items.filter((item) => names.includes(rootName(item) ?? ''));
  if (gone.length < items.length || !gone.length) removeFromList(builder, block.file, items, gone);
  else removeWithComments(builder, lifecycle.attributes.size === 1 && !lifecycle.blocks.length ? lifecycle : attribute);
}
