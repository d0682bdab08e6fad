import type { ViewNode } from '../../../analysis/index.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  /** Centres, by node id. */
  readonly positions: ReadonlyMap<string, Point>;
  /** The bends of each edge that has any. */
  readonly routes: ReadonlyMap<string, readonly Point[]>;
  /** Each route is then one point on an arc. */
  readonly isRing?: boolean;
}

export const FONT_SIZE = 12;
/** Labels are monospaced, so a worker can size them without a canvas. */
const CHARACTER_WIDTH = FONT_SIZE * 0.6;

export function textWidth(text: string): number {
  const columns = text.split('\n').map((line) => line.length + (line.match(/[\u2e80-\uffff]/g)?.length ?? 0));
  return Math.max(...columns) * CHARACTER_WIDTH;
}

/** A long edge label goes on two lines. */
export const wrapLabel = (label: string): string => (label.length > 18 ? label.replace(/\.(?=[^.]*$)/, '.\n') : label);

export function labelSize(label: string): Size {
  return label ? { width: textWidth(wrapLabel(label)) + 8, height: 32 } : { width: 0, height: 0 };
}

export function sizeOf({ lines, kind }: ViewNode): Size {
  return { width: Math.max(...lines.map(textWidth)) + (kind === 'provider' ? 64 : 26), height: lines.length * 16 + 16 };
}

export function extentOf(boxes: readonly (Point & Size)[]): Point & Size {
  const edge = (pick: (...values: number[]) => number, at: (box: Point & Size) => number): number =>
    boxes.length ? pick(...boxes.map(at)) : 0;
  const [left, right] = [
    edge(Math.min, (box) => box.x - box.width / 2),
    edge(Math.max, (box) => box.x + box.width / 2),
  ];
  const [top, bottom] = [
    edge(Math.min, (box) => box.y - box.height / 2),
    edge(Math.max, (box) => box.y + box.height / 2),
  ];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

export function boxesOf(nodes: readonly ViewNode[], positions: Layout['positions']): (Point & Size)[] {
  return nodes.flatMap((node) => {
    const centre = positions.get(node.id);
    return centre ? [{ ...centre, ...sizeOf(node) }] : [];
  });
}
