// What is written in a node's box, and the room that this takes.
import type { GraphNode } from '../../../parser/index.js';
import { shortened, tellingLabel } from '../labels.js';
import type { MapNode } from './map.js';

export const MAP_FONT = { name: 13, type: 11.5 };
/** Of the code font, as a share of its size. */
export const CHARACTER_WIDTH = 0.6;

const CHARACTER = MAP_FONT.name * CHARACTER_WIDTH;
const PADDING = 8;
const LENGTH = { least: 14, most: 24 };
const HEIGHT = { object: 44, value: 24 };
const KEYWORDS: Readonly<Record<string, string>> = {
  variable: 'var',
  local: 'local',
  output: 'output',
  check: 'check',
};

export type Caption = Pick<MapNode, 'name' | 'type' | 'isObject'>;

export function captionFor(node: GraphNode, isObject: boolean, prefix: string): Caption {
  const { name, type } = tellingLabel(node, prefix);
  if (isObject) return { name, type, isObject };
  if (node.kind === 'provider' && node.role === 'close')
    return { name: `${name} · provider's end`, type: '', isObject };
  const keyword = KEYWORDS[type];
  return { name: keyword ? `${keyword}.${name}` : `${name} · ${type}`, type: '', isObject };
}

const smaller = (text: string): number => (text.length * MAP_FONT.type) / MAP_FONT.name;

/** The boxes of a region are equally wide, so that they form columns. */
export function widthFor(captions: readonly Caption[]): number {
  const longest = captions.reduce(
    (most, { name, type, isObject }) => Math.max(most, isObject ? name.length : smaller(name), smaller(type)),
    LENGTH.least,
  );
  return Math.ceil(Math.min(longest, LENGTH.most) * CHARACTER) + 2 * PADDING;
}

export const heightFor = (isObject: boolean): number => (isObject ? HEIGHT.object : HEIGHT.value);

export function fitted({ name, type, isObject }: Caption, width: number): Caption {
  const within = (text: string, size: number): string => {
    const room = Math.floor((width - 2 * PADDING) / (size * CHARACTER_WIDTH));
    return text.length > room ? shortened(text, room) : text;
  };
  return { name: within(name, isObject ? MAP_FONT.name : MAP_FONT.type), type: within(type, MAP_FONT.type), isObject };
}
