import { counted, shortened, shortNames } from '../../analysis/index.js';
import { spellingsFor, timeOn, type TimelineRow } from '../../analysis/view/timeline/index.js';
import { addToGroup } from '../../parser/index.js';
import { FONT, textWidth } from '../text.js';

export const PADDING = 12;
export const INDENT = 14;
/** From a row's left edge to its name, which follows its sign. */
export const NAME_INDENT = 20;
const SHORTEST = 4;
/** Telling names apart compares each with every other. In more rows than this, their titles must do that. */
const MOST_TOLD_APART = 200;

/** Where the names end, and whether each has its time on the same line. */
export interface Column {
  readonly namesEnd: number;
  readonly isStacked: boolean;
}

export const countOn = ({ fold, steps }: TimelineRow): string => (fold ? counted(steps.length, 'step') : '');

function endingOf({ isSlice, fold, steps }: TimelineRow): string {
  if (isSlice) return ', …';
  return !fold && steps[0]?.deposed ? ' (old)' : '';
}

/** What a row's first column takes beside its name. */
function takenIn(row: TimelineRow): number {
  const count = countOn(row);
  const after = textWidth(endingOf(row), FONT.name) + (count ? textWidth(count, FONT.detail) + 8 : 0);
  return PADDING + row.depth * INDENT + NAME_INDENT + after;
}

function widthWith(rows: readonly TimelineRow[], spell: (row: TimelineRow) => string): number {
  return Math.ceil(rows.reduce((most, row) => Math.max(most, takenIn(row) + textWidth(spell(row), FONT.name)), 0));
}

/** How wide the first column is with the fullest names that keep within `most`. */
export function widthOfNames(rows: readonly TimelineRow[], most: number): number {
  const widths = spellingsFor(rows).map((spell) => widthWith(rows, spell));
  return widths.find((width) => width <= most) ?? most;
}

const charactersIn = (room: number): number => Math.floor(room / textWidth('m', FONT.name));

function within(text: string, room: number): string {
  let longest = Math.min([...text].length, charactersIn(room));
  while (longest > SHORTEST && textWidth(shortened(text, longest), FONT.name) > room) longest--;
  return shortened(text, Math.max(SHORTEST, longest));
}

/** Each row's name as it fits its column. What says least is left out first: `module.`, then the provider. */
export function labelsOf(rows: readonly TimelineRow[], { namesEnd, isStacked }: Column): string[] {
  const roomIn = (row: TimelineRow): number =>
    namesEnd - takenIn(row) - (isStacked ? textWidth(timeOn(row.steps), FONT.detail) + 12 : 0) + 0.5;
  // The rows at the top choose, so that no name changes when a fold opens.
  const top = rows.filter(({ depth }) => !depth);
  const spellings = spellingsFor(top);
  const spell =
    spellings.find((each) => top.every((row) => textWidth(each(row), FONT.name) <= roomIn(row))) ?? spellings.at(-1);
  const labelled = rows.map((row) => ({ row, label: within(spell?.(row) ?? row.name, roomIn(row)) }));
  if (rows.length > MOST_TOLD_APART) return labelled.map(({ row, label }) => label + endingOf(row));

  // Where a cut makes two names alike, they keep what tells them apart instead.
  const namesBy = new Map<string, string[]>();
  for (const { row, label } of labelled) addToGroup(namesBy, label, row.name);
  const names = shortNames(rows.map(({ name }) => name));
  return labelled.map(({ row, label }) => {
    if (namesBy.get(label)?.every((name) => name === row.name)) return label + endingOf(row);
    const forKey = row.name.endsWith(']') ? row.name.length - row.name.lastIndexOf('[') : 0;
    return within(names.of(row.name, charactersIn(roomIn(row)) - forKey), roomIn(row)) + endingOf(row);
  });
}
