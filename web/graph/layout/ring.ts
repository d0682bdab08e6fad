import type { View } from '../../../analysis/index.js';
import { extendLayout } from './extend.js';
import { labelSize, sizeOf, type Layout, type Point } from './geometry.js';

const LONGEST_RING = 6;
const MOST_NEIGHBOURS = 5;

/** A short loop as a ring, clockwise from the top, which reads as a cycle at first sight. Undefined for any other view. */
export function ringLayout(view: View): Layout | undefined {
  const loop = view.edges.filter(({ label }) => label).sort((a, b) => parseInt(a.label) - parseInt(b.label));
  const isClosed = loop.every(({ to }, i) => to === loop[(i + 1) % loop.length]?.from);
  if (
    view.groups.length ||
    !isClosed ||
    loop.length < 2 ||
    loop.length > LONGEST_RING ||
    view.nodes.length - loop.length > MOST_NEIGHBOURS
  )
    return undefined;
  const members = view.nodes.filter(({ onCycle }) => onCycle);
  if (members.length > loop.length) return undefined;
  const widest = Math.max(...members.map((node) => sizeOf(node).width));
  const widestLabel = Math.max(...loop.map(({ label }) => labelSize(label).width));
  const [across, down] =
    loop.length === 2
      ? [widestLabel / 2 + 96, 150]
      : [Math.max(widest, widestLabel) * 0.45 + 55, 50 + 36 * loop.length];
  const at = (turn: number): Point => ({
    x: across * Math.sin((2 * Math.PI * turn) / loop.length),
    y: -down * Math.cos((2 * Math.PI * turn) / loop.length),
  });
  // With an odd number, two nodes share the bottom row, and the label between them needs room below.
  const bend = (i: number): Point => (2 * i + 1 === loop.length ? { x: 0, y: at(i).y + 85 } : at(i + 0.5));
  const ring = {
    isRing: true,
    positions: new Map(loop.map(({ from }, i) => [from, at(i)])),
    routes: new Map(loop.map(({ id }, i) => [id, [bend(i)]])),
  };
  return extendLayout(ring, view);
}
