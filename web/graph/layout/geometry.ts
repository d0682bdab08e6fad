import type { View, ViewEdge, ViewNode } from '../../../analysis/index.js';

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

export interface Route {
  /** As an SVG path, from the dependent to its dependency. */
  readonly path: string;
  /** The centre of its number or its label. */
  readonly label: Point;
}

/** A way to arrange a view, kept from one edit to the next so that the picture does not jump. */
export interface Shape {
  readonly direction: 'down' | 'across';
  /** How much wider than a square of the pane's proportions a layer may get. */
  readonly spread: number;
  /** How many times the least gap lies between layers. */
  readonly air: number;
}

export interface Layout extends Size {
  /** Of nodes and of frames, by id. */
  readonly rects: ReadonlyMap<string, Rect>;
  readonly routes: ReadonlyMap<string, Route>;
  readonly shape?: Shape;
  /** Whether each step of a loop or a chain has room for its argument, and not just for its number. */
  readonly hasRoomForSteps?: boolean;
}

export const isLoopOrChain = ({ excerpt }: View): boolean => excerpt === 'loop' || excerpt === 'chain';

export const FONT = { name: 12.5, detail: 11.5 };
export const LINE_HEIGHT = 14;
export const BOX_PADDING = 7;
export const ICON_SIZE = 14;
/** From a box's edge to its name, where it has an icon. */
export const NAME_INDENT = BOX_PADDING + ICON_SIZE + 4;

/** Labels are monospaced, so a worker can size them without a canvas. */
export function textWidth(text: string, fontSize: number): number {
  const wide = text.match(/[\u2e80-\uffff]/g)?.length ?? 0;
  return ([...text].length + wide) * fontSize * 0.6;
}

const LONGEST_TYPE = 19;

/** The lines below a name. A long type goes on two, since width is what a picture is short of. */
export function detailLines({ type, remark }: ViewNode): string[] {
  const breaks = [...type.matchAll(/[_./]/g)].map(({ index }) => index + 1);
  const middle = breaks.sort((a, b) => Math.abs(a - type.length / 2) - Math.abs(b - type.length / 2))[0];
  const typeLines = type.length > LONGEST_TYPE && middle ? [type.slice(0, middle), type.slice(middle)] : [type];
  return [...typeLines, remark].filter(Boolean);
}

/** `hasNote` keeps a line for a state, which one side of a simulation may have and the other lack. */
export function sizeOf(node: ViewNode, hasNote = !!node.state): Size {
  const details = detailLines(node);
  const widths = details.map((line) => BOX_PADDING + textWidth(line, FONT.detail));
  const noteWidth = node.state === 'no-instances' ? 90 : 80;
  const width =
    Math.max(NAME_INDENT + textWidth(node.name, FONT.name), ...widths, hasNote ? noteWidth : 56) + BOX_PADDING;
  return { width: Math.ceil(width), height: (details.length + 1 + Number(hasNote)) * LINE_HEIGHT + 12 };
}

export function labelSize({ step }: ViewEdge): Size {
  return { width: step?.attribute ? textWidth(step.attribute, FONT.detail) + 32 : 20, height: 20 };
}
