import { CHARACTER_WIDTH, type MapFrame, type Rect } from '../../../analysis/view/map/index.js';
import { overlap } from './geometry.js';

/** In pixels on the screen. */
const FONT = { least: 10.5, most: 18 };
/** A name that is cut to fewer characters than this says nothing. */
const FEWEST_CHARACTERS = 9;
const SHORTEST_LINE = 5;
const LINE = { height: 1.15, padding: 0.25 };
/** At each end, in characters. */
const PADDING = 0.3;
/** How many times taller than its margin an inner frame's name may be, before it waits for a nearer zoom. */
const MOST_COVERING = 3;

export interface Title extends Rect {
  readonly frame: MapFrame;
  readonly text: string;
  readonly fontSize: number;
  /** Whether it is too tall for the frame's top margin, and so lies over what the frame holds. */
  readonly isCovering: boolean;
}

/** One line, or two that break after a word. Siblings' names differ at their ends, so those are kept. */
export function linesOf(name: string, room: number, mayWrap: boolean): string[] {
  if (name.length <= room) return [name];
  const stem = name.replace(/\.tf$/, '');
  if (stem.length <= room) return [stem];
  if (!mayWrap || room < SHORTEST_LINE) {
    const tail = Math.floor((room - 1) / 2);
    return room < FEWEST_CHARACTERS ? [] : [`${stem.slice(0, room - 1 - tail)}…${stem.slice(-tail)}`];
  }
  const first = /^.{2,}[_-](?!…)/.exec(stem.slice(0, room))?.[0];
  if (!first) return [`${stem.slice(0, room - 3)}…${stem.slice(-2)}`];
  const rest = stem.slice(first.length);
  return [first, rest.length <= room ? rest : `…${rest.slice(1 - room)}`];
}

function titleOf(frame: MapFrame, zoom: number): Title | undefined {
  const fontSize = Math.min(Math.max(frame.titleHeight * 0.45, FONT.least / zoom), FONT.most / zoom);
  const heightOf = (lines: number): number => fontSize * (lines * LINE.height + LINE.padding);
  const character = fontSize * CHARACTER_WIDTH;
  const inset = Math.min(Math.max((frame.titleHeight - heightOf(1)) / 2, 1.5 / zoom), fontSize * 0.7);
  const room = Math.floor((frame.width - 2 * inset) / character - 2 * PADDING);
  const isCovering = heightOf(1) > frame.titleHeight * 1.15;
  const lines = linesOf(frame.name, room, isCovering && !frame.parent && frame.height > heightOf(2) * 1.4);
  const height = heightOf(lines.length);
  const isTooTall = height * 1.2 > frame.height || (!!frame.parent && height > frame.titleHeight * MOST_COVERING);
  if (!lines.length || isTooTall) return undefined;
  const width = (Math.max(...lines.map(({ length }) => length)) + 2 * PADDING) * character;
  return { frame, text: lines.join('\n'), fontSize, isCovering, x: frame.x + inset, y: frame.y + inset, width, height };
}

/** The names that can be read at this zoom. An outer frame's name has its place first. */
export function titlesOf(frames: readonly MapFrame[], zoom: number): Title[] {
  const titles = new Map<MapFrame | undefined, Title>();
  const isClear = (title: Title, outer: MapFrame | undefined): boolean => {
    const taken = titles.get(outer);
    return !outer || (!(taken && overlap(taken, title)) && isClear(title, outer.parent));
  };
  for (const frame of frames) {
    const title = titleOf(frame, zoom);
    if (title && isClear(title, frame.parent)) titles.set(frame, title);
  }
  return [...titles.values()];
}
