import { numberOn, STATES, type View, type ViewEdge, type ViewNode } from '../analysis/index.js';
import type { Size } from './geometry.js';

export const FONT = { name: 12.5, detail: 11.5 };
export const LINE_HEIGHT = 14;
export const BOX_PADDING = 7;
export const ICON_SIZE = 14;
/** From a box's edge to the first line of its name, which follows the icon. */
const NAME_INDENT = BOX_PADDING + ICON_SIZE + 4;
export const TITLE_HEIGHT = 18;
const LEAST_BOX_WIDTH = 60;
/** What the icon takes of the first line, in characters. */
const ICON_CHARACTERS = 2;

export const isLoopOrChain = ({ excerpt }: View): boolean => excerpt === 'loop' || excerpt === 'chain';

/** Labels are monospaced, so a worker can size them without a canvas. */
export function textWidth(text: string, fontSize: number): number {
  const wide = text.match(/[\u2e80-\uffff]/g)?.length ?? 0;
  return ([...text].length + wide) * fontSize * 0.6;
}

/** Breaks after `_`, `.`, `/`, `-` or a space, and inside a word only if that is very long. */
export function wrapped(text: string, longest: number, indent = 0): string[] {
  const lines: string[] = [];
  for (const word of text.match(/[^_./ -]{1,32}[_./ -]*|[_./ -]+/gu) ?? []) {
    const line = lines.at(-1);
    const room = lines.length === 1 ? longest - indent : longest;
    if (line !== undefined && (line + word).trimEnd().length <= room) lines[lines.length - 1] = line + word;
    else lines.push(word);
  }
  return lines;
}

export interface BoxLine {
  readonly part: 'name' | 'type' | 'remark' | 'state';
  readonly text: string;
  /** From the box's left edge. */
  readonly x: number;
  readonly fontSize: number;
}

export function linesOf({ name, type, remark, state }: ViewNode, wrap: number): BoxLine[] {
  const details = (part: BoxLine['part'], lines: readonly string[]): BoxLine[] =>
    lines.map((text) => ({ part, text, x: BOX_PADDING, fontSize: FONT.detail }));
  const names = wrapped(name, wrap, ICON_CHARACTERS).map((text, i): BoxLine => ({
    part: 'name',
    text,
    x: i ? BOX_PADDING : NAME_INDENT,
    fontSize: FONT.name,
  }));
  return [
    ...names,
    ...details('type', wrapped(type, wrap)),
    ...details('remark', wrapped(remark, wrap)),
    ...details('state', state ? [STATES[state].note] : []),
  ];
}

/** Room for each of the forms that a box takes on the sides of a simulation. */
export function sizeOf(forms: readonly ViewNode[], wrap: number): Size {
  const all = forms.map((node) => linesOf(node, wrap));
  const ends = all.flat().map(({ text, x, fontSize }) => x + textWidth(text.trimEnd(), fontSize));
  return {
    width: Math.ceil(Math.max(LEAST_BOX_WIDTH, ...ends.map((end) => end + BOX_PADDING))),
    height: Math.max(1, ...all.map(({ length }) => length)) * LINE_HEIGHT + 12,
  };
}

export const titleSize = (name: string): Size => ({ width: textWidth(name, FONT.name) + 30, height: TITLE_HEIGHT });

/** The size of an edge's step or count, if it has one. `withArgument` adds a step's argument. */
export function labelSize(edge: ViewEdge, withArgument: boolean): Size | undefined {
  const number = numberOn(edge);
  if (!number) return undefined;
  const { step } = edge;
  const numberWidth = Math.max(step ? 20 : 16, textWidth(number, FONT.detail) + (edge.missing ? 12 : 6));
  const argumentWidth = withArgument && step?.attribute ? textWidth(step.attribute, FONT.detail) + 12 : 0;
  return { width: numberWidth + argumentWidth, height: step ? 20 : edge.missing ? 17 : 15 };
}
