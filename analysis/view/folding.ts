import type { GraphNode } from '../../parser/index.js';
import { homeOf, isGroup, nodesIn, type Group, type Part } from './groups.js';
import type { ViewGroup } from './view.js';

/** No layout is quick beyond this, and no picture readable. */
export const MOST_BOXES = 1200;
/** A frame takes room too, counted in boxes. */
const FRAME = 0.5;

/** A node or a folded group, with the open group around it. */
export interface Box {
  readonly part: Part;
  readonly group: string | undefined;
  /** Whether no frame around it names its module. */
  readonly isAway: boolean;
}

export interface Folding {
  readonly boxes: readonly Box[];
  readonly frames: readonly ViewGroup[];
  /** The number of nodes in groups that should be open, and for which the picture has no room. */
  readonly refused: number;
}

/** The ids of the groups that open by themselves: siblings together, level by level, while the picture has room. */
export function openBySize(root: Group, room: number): Set<string> {
  const open = new Set([root]);
  let count = root.parts.length;
  for (const { parts } of open) {
    const inner = parts.filter((part) => isGroup(part) && !part.staysFolded).filter(isGroup);
    const growth = inner.reduce((sum, group) => sum + group.parts.length - 1 + FRAME, 0);
    // A lone folded group would be no picture at all.
    if (count + growth > room && count >= 2) continue;
    count += growth;
    for (const group of inner) open.add(group);
  }
  return new Set([...open].map(({ id }) => id));
}

/** The groups to open, outermost first, as far as the limit on boxes allows. */
function groupsToOpen(root: Group, isWanted: (group: Group) => boolean): { open: Set<Group>; refused: number } {
  const open = new Set([root]);
  let [count, refused] = [root.parts.length, 0];
  for (const { parts } of open) {
    for (const group of parts.filter(isGroup).filter(isWanted)) {
      const growth = group.parts.length - 1;
      if (count + growth > MOST_BOXES && count >= 2) refused += nodesIn(group).length;
      else {
        count += growth;
        open.add(group);
      }
    }
  }
  return { open, refused };
}

/** Cuts the tree into the boxes and frames to draw. What is `prominent` stands beside the folded group that it is from. */
export function fold(root: Group, isOpen: (id: string) => boolean, prominent: ReadonlySet<GraphNode>): Folding {
  const isNearlyAllOut = (group: Group): boolean => {
    const nodes = prominent.size ? nodesIn(group) : [];
    return nodes.some((node) => prominent.has(node)) && nodes.filter((node) => !prominent.has(node)).length < 2;
  };
  const { open, refused } = groupsToOpen(root, (group) => isOpen(group.id) || isNearlyAllOut(group));
  const boxes: Box[] = [];
  const frames: ViewGroup[] = [];
  const walk = ({ parts }: Group, group: string | undefined, module: string): void => {
    const add = (part: Part): void =>
      void boxes.push({ part, group, isAway: !isGroup(part) && homeOf(part) !== module });
    for (const part of parts) {
      if (!isGroup(part)) add(part);
      else if (open.has(part)) {
        frames.push({ id: part.id, kind: part.kind, name: part.name, group });
        walk(part, part.id, part.kind === 'module' ? part.id : module);
      } else {
        const nodes = nodesIn(part);
        const rest = nodes.filter((node) => !prominent.has(node));
        if (rest.length) add({ ...part, parts: rest });
        nodes.filter((node) => prominent.has(node)).forEach(add);
      }
    }
  };
  walk(root, undefined, '');
  return { boxes, frames, refused };
}
