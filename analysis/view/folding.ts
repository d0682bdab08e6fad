import type { GraphNode } from '../../parser/index.js';
import { isGroup, type Group, type Part } from './groups.js';
import type { ViewGroup } from './view.js';

/** A frame takes room too, counted in boxes. */
const FRAME = 0.5;

/** A node or a folded group, with the open group around it. */
export interface Box {
  readonly part: Part;
  readonly group: string | undefined;
}

/** The groups that open by themselves: siblings together, level by level, while the picture has room. */
function openBySize(root: Group, room: number): Set<Group> {
  const open = new Set([root]);
  let count = root.parts.length;
  for (const { parts } of open) {
    const inner = parts.filter(isGroup);
    const growth = inner.reduce((sum, group) => sum + group.parts.length - 1 + FRAME, 0);
    // A lone folded group would be no picture at all.
    if (count + growth > room && count >= 2) continue;
    count += growth;
    for (const group of inner) open.add(group);
  }
  return open;
}

/** Cuts the tree into the boxes and frames to draw. The user's choices come first, then what must be seen, then size. */
export function fold(
  root: Group,
  room: number,
  mustSee: ReadonlySet<GraphNode>,
  choices: ReadonlyMap<string, boolean> | undefined,
): { boxes: Box[]; frames: ViewGroup[] } {
  const bySize = openBySize(root, room);
  const holdsNeeded = (part: Part): boolean => (isGroup(part) ? part.parts.some(holdsNeeded) : mustSee.has(part));
  const isOpen = (group: Group): boolean => !(choices?.get(group.id) ?? !(bySize.has(group) || holdsNeeded(group)));
  const boxes: Box[] = [];
  const frames: ViewGroup[] = [];
  const walk = ({ parts }: Group, group: string | undefined): void => {
    for (const part of parts) {
      if (isGroup(part) && isOpen(part)) {
        frames.push({ id: part.id, kind: part.kind, name: part.name, group });
        walk(part, part.id);
      } else boxes.push({ part, group });
    }
  };
  walk(root, undefined);
  return { boxes, frames };
}
