import type { View, ViewEdge } from '../../../analysis/index.js';
import { crosses, extendLayout } from './extend.js';
import { boxesOf, labelSize, sizeOf, type Layout, type Point } from './geometry.js';

const LONGEST_OVAL = 4;

/** Where the node at each step stands, and the point that the edge from it passes. */
interface Shape {
  readonly at: (step: number) => Point;
  readonly bend: (step: number) => Point;
}

function oval(loop: readonly ViewEdge[], widest: number): Shape {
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
  return { at, bend: (i) => (2 * i + 1 === loop.length ? { x: 0, y: at(i).y + 85 } : at(i + 0.5)) };
}

/** Down one column and up another, which keeps a long loop as narrow as the pane. */
function racetrack({ length }: readonly ViewEdge[], widest: number, tallest: number): Shape {
  const [across, rows] = [widest / 2 + 16, Math.ceil(length / 2)];
  const height = (rows - 1) * (tallest + (length > 8 ? 44 : 62));
  const at = (i: number): Point =>
    i < rows
      ? { x: across, y: (height * i) / (rows - 1) }
      : { x: -across, y: (height * (length - 1 - i)) / (length - rows - 1) };
  const bend = (i: number): Point => {
    if (i === length - 1) return { x: 0, y: -tallest / 2 - 40 };
    return i === rows - 1 ? { x: 0, y: height + tallest / 2 + 40 } : { x: at(i).x, y: (at(i).y + at(i + 1).y) / 2 };
  };
  return { at, bend };
}

/** Such an edge would seem to end at the node that hides it. */
function runsBehindNode({ positions, routes }: Layout, { nodes, edges }: View): boolean {
  return edges.some(({ id, from, to }) => {
    const [start, end] = [positions.get(from), positions.get(to)];
    const others = boxesOf(
      nodes.filter((node) => node.id !== from && node.id !== to),
      positions,
    );
    return !routes.has(id) && start && end && others.some((box) => crosses(start, end, box));
  });
}

/** A loop clockwise from the top, which reads as a cycle at first sight. Undefined for any other view. */
export function ringLayout(view: View): Layout | undefined {
  const loop = view.edges.filter(({ label }) => label).sort((a, b) => parseInt(a.label) - parseInt(b.label));
  const isClosed = loop.every(({ to }, i) => to === loop[(i + 1) % loop.length]?.from);
  const members = view.nodes.filter(({ onCycle }) => onCycle);
  const neighbours = view.nodes.length - loop.length;
  if (view.groups.length || !isClosed || loop.length < 2 || members.length > loop.length || neighbours > 5)
    return undefined;
  const largest = (side: 'width' | 'height'): number => Math.max(...members.map((node) => sizeOf(node)[side]));
  const { at, bend } =
    loop.length > LONGEST_OVAL ? racetrack(loop, largest('width'), largest('height')) : oval(loop, largest('width'));
  const ring = {
    isRing: true,
    positions: new Map(loop.map(({ from }, i) => [from, at(i)])),
    routes: new Map(loop.map(({ id }, i) => [id, [bend(i)]])),
  };
  const layout = extendLayout(ring, view);
  return layout && !runsBehindNode(layout, view) ? layout : undefined;
}
