import { blockText } from '../../editing/index.js';
import { isField, type Item } from './items.js';
import type { Loop } from './loops.js';
import { repeat } from './repetition.js';

export interface NewResource {
  readonly type: string;
  readonly name: string;
  readonly comments: readonly string[];
  readonly loops: readonly Loop[];
  readonly provider: string | undefined;
  readonly items: readonly Item[];
  /** `depends_on` and `lifecycle`. */
  readonly closing: readonly string[];
}

/** Arguments first, then each nested block as a group of its own. */
function groupsOf(items: readonly Item[]): string[][] {
  const fields = items
    .filter(isField)
    .map(({ name, code, comment }) => `${name} = ${code}${comment ? ` ${comment}` : ''}`);
  const blocks = items.flatMap((item) => {
    if (isField(item)) return [];
    const { name, dynamic } = item;
    if (!dynamic) return [[blockText(name, ...groupsOf(item.items))]];
    const settings = [
      `for_each = ${dynamic.forEach}`,
      ...(dynamic.iterator === name ? [] : [`iterator = ${dynamic.iterator}`]),
    ];
    return [[blockText(`dynamic "${name}"`, settings, [blockText('content', ...groupsOf(item.items))])]];
  });
  return [fields, ...blocks];
}

export function resourceText(
  { type, name, comments, loops, provider, items, closing }: NewResource,
  written: string,
): string {
  const groups = groupsOf(items);
  const { repetition, resolve } = repeat(loops, groups.flat());
  const meta = [...(provider ? [`provider = ${provider}`] : []), ...repetition];
  const block = resolve(blockText(`resource "${type}" "${name}"`, meta, ...groups, ...closing.map((line) => [line])));
  // A comment that travelled with an argument is not repeated above it.
  return [...comments.filter((comment) => !(written + block).includes(comment)), block].join('\n');
}
