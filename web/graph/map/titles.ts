import { CHARACTER_WIDTH, type MapFrame, type Rect } from '../../../analysis/view/map/index.js';
import { overlap } from './geometry.js';

/** In pixels on the screen. */
const FONT = { least: 10.5, most: 18 };
const FEWEST_CHARACTERS = 4;
const LINE = 1.4;
/** At each end, in characters. */
const PADDING = 0.4;

export interface Title extends Rect {
  readonly frame: MapFrame;
  readonly text: string;
  readonly fontSize: number;
  /** Whether it is too tall for the frame's top margin, and so lies over what the frame holds. */
  readonly isCovering: boolean;
}

/** Siblings' names differ at their ends more often than in the middle. */
function within(name: string, room: number): string {
  const characters = [...name];
  if (characters.length <= room) return name;
  const tail = Math.floor((room - 1) / 2);
  return `${characters.slice(0, room - 1 - tail).join('')}…${characters.slice(-tail).join('')}`;
}

function titleOf(frame: MapFrame, zoom: number): Title | undefined {
  const fontSize = Math.min(Math.max(frame.titleHeight * 0.45, FONT.least / zoom), FONT.most / zoom);
  const character = fontSize * CHARACTER_WIDTH;
  const height = fontSize * LINE;
  const inset = Math.min(Math.max((frame.titleHeight - height) / 2, 1 / zoom), height / 2);
  const room = Math.floor((frame.width - 2 * inset) / character - 2 * PADDING);
  if (room < Math.min(FEWEST_CHARACTERS, frame.name.length) || frame.height < height * 1.2) return undefined;
  const text = within(frame.name, room);
  const width = ([...text].length + 2 * PADDING) * character;
  const isCovering = height > frame.titleHeight * 1.15;
  return { frame, text, fontSize, isCovering, x: frame.x + inset, y: frame.y + inset, width, height };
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
    // Inside a named frame, scraps of names would only be noise.
    const isWorthIt = !frame.parent || !title?.isCovering || title.text === frame.name;
    if (title && isWorthIt && isClear(title, frame.parent)) titles.set(frame, title);
  }
  return [...titles.values()];
}
