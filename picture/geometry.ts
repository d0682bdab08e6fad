export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** `x` and `y` are the top left corner. */
export type Rect = Point & Size;

/** Cubic Bézier curves end to end: a start, and then three points for each. */
export type Spline = readonly Point[];

export interface Route {
  /** From the dependent to its dependency. */
  readonly spline: Spline;
  /** The centre of its step or its count, where there is room for one. */
  readonly label?: Point | undefined;
}

export type Direction = 'down' | 'across';

export interface Layout extends Size {
  /** Of boxes and of frames, by id. */
  readonly rects: ReadonlyMap<string, Rect>;
  readonly routes: ReadonlyMap<string, Route>;
  readonly direction: Direction;
  /** The number of characters after which a box's lines break. */
  readonly wrap: number;
  /** Whether each step of a loop or a chain has room for its argument, and not just for its number. */
  readonly hasRoomForSteps: boolean;
}

export interface LaidOut {
  readonly layout: Layout;
  /** Whether Graphviz was not at hand, and may do better. */
  readonly isDraft: boolean;
}

export const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export function rectAround({ x, y }: Point, { width, height }: Size): Rect {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function grown({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function holds({ x, y, width, height }: Rect, point: Point): boolean {
  return x <= point.x && point.x <= x + width && y <= point.y && point.y <= y + height;
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y: y + height },
  ];
}

export function boundsOf(points: readonly Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return points.length
    ? { x: left, y: top, width: right - left, height: bottom - top }
    : { x: 0, y: 0, width: 0, height: 0 };
}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
