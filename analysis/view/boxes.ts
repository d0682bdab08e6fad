import type { GraphNode } from '../../parser/index.js';
import { neighbourhoodOf, type Excerpt } from './excerpt.js';
import { fold, MOST_BOXES, openBySize, type Folding } from './folding.js';
import { groupTree, sideGroup, withMore, type Crowding, type Part } from './groups.js';
import type { ViewOptions } from './view.js';

/** Where the options name no room, modules open while the picture stays within this many boxes. */
const USUAL_ROOM = 30;

/** The nodes to draw, and what matters about them. */
export interface Shown {
  readonly nodes: readonly GraphNode[];
  /** What no fold hides. */
  readonly prominent: ReadonlySet<GraphNode>;
  /** What the user asked to see, which no fold hides either. */
  readonly pinned: readonly GraphNode[];
  /** Whether a node is there only because the user asked for more detail. */
  readonly isExtra: (node: GraphNode) => boolean;
  readonly hasFinding: Crowding['hasFinding'];
}

function folded(shown: Shown, excerpt: Excerpt, options: ViewOptions): Folding {
  const { nodes, prominent, pinned, isExtra, hasFinding } = shown;
  const crowding = { room: options.unfolded ? Infinity : (options.room ?? Infinity), hasFinding };
  const plain = nodes.filter((node) => !isExtra(node));
  const aside =
    plain.length > crowding.room ? plain.filter((node) => excerpt.aside?.has(node) && !prominent.has(node)) : [];
  const isAside = new Set(aside.length > 1 ? aside : []);
  const main = groupTree(
    plain.filter((node) => !isAside.has(node)),
    crowding,
  );
  const tree = isAside.size ? { ...main, parts: [...main.parts, sideGroup('only wait', aside, crowding)] } : main;
  // Folds are chosen without the extras, so that showing more never shows less.
  const bySize = openBySize(tree, options.room ?? USUAL_ROOM);
  const isOpen = (id: string): boolean => !!options.unfolded || !(options.folded?.get(id) ?? !bySize.has(id));
  const whole = withMore(tree, nodes.filter(isExtra), crowding);
  const usual = fold(whole, isOpen, prominent);
  const drawn = new Set(usual.boxes.map(({ part }) => part));
  const [found, another] = pinned.filter((node) => !drawn.has(node));
  if (!found) return usual;
  // One node alone among groups would say little, so it brings its neighbours.
  const isShown = new Set(nodes);
  const company = another ? pinned : neighbourhoodOf(found, (node) => isShown.has(node));
  return fold(whole, isOpen, new Set([...prominent, ...company]));
}

/** Puts the nodes into boxes and frames, of which there are never more than the limit. */
export function boxesFor(shown: Shown, excerpt: Excerpt, options: ViewOptions): Folding {
  // Frames would pull a loop or a chain out of shape, so there each node names its module.
  const hasFrames = excerpt.kind !== 'loop' && excerpt.kind !== 'chain';
  const { boxes, frames, refused } = hasFrames
    ? folded(shown, excerpt, options)
    : { boxes: shown.nodes.map((part) => ({ part, group: undefined, isAway: true })), frames: [], refused: 0 };
  const mustSee = new Set<Part>([...shown.prominent, ...shown.pinned]);
  const kept = boxes.filter(({ part }, i) => i < MOST_BOXES || mustSee.has(part));
  return { boxes: kept, frames, refused };
}
