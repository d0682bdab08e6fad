// Where things go in a timeline of a given width.
import { duration, type TimelineReport } from '../../analysis/index.js';
import { spanOf, timeOn, type TimelineRow } from '../../analysis/view/timeline/index.js';
import { FONT, textWidth } from '../text.js';
import { INDENT, NAME_INDENT, PADDING, widthOfNames, type Column } from './labels.js';

const GAP = 16;
const BEFORE_REAL_END = 6;
const FOR_INNER_ROWS = 8 * INDENT;
/** Below this, a name stands above its bar. */
const LEAST_SIDE_BY_SIDE = 480;
const LEAST_TICK_GAP = 64;
const MINUTE = 60;
const HOUR = 3600;
const TICK_STEPS = [1, 2, 5, 10, 15, 30]
  .flatMap((count) => [count, count * MINUTE])
  .concat([1, 2, 3, 6, 12, 24].map((count) => count * HOUR))
  .sort((a, b) => a - b);

export interface Frame extends Column {
  readonly width: number;
  readonly rowHeight: number;
  readonly axisHeight: number;
  /** Where second 0 is. */
  readonly left: number;
  /** Pixels for each second. */
  readonly scale: number;
  readonly ticks: readonly number[];
}

export const xOf = ({ left, scale }: Frame, seconds: number): number => Math.round((left + seconds * scale) * 10) / 10;

/** Round times from 0 on, as many as leave room for their labels. */
function ticksOf(seconds: number, scale: number): number[] {
  const fits = (step: number): boolean => {
    const last = Math.floor(seconds / step) * step;
    const widest = Math.max(...[last, last - step].map((tick) => textWidth(duration(tick), FONT.detail)));
    return step * scale >= Math.max(LEAST_TICK_GAP, widest + GAP);
  };
  const step = TICK_STEPS.find(fits) ?? Math.ceil((2 * LEAST_TICK_GAP) / scale / HOUR) * HOUR;
  return Array.from({ length: Math.floor(seconds / step) + 1 }, (_, i) => i * step);
}

/** The first column has the room that `rows` need, up to `mostForNames`. */
export function frameOf(
  { steps, seconds, actualSeconds }: Pick<TimelineReport, 'steps' | 'seconds' | 'actualSeconds'>,
  rows: readonly TimelineRow[],
  width: number,
  mostForNames = width * 0.45,
): Frame {
  const isStacked = width < LEAST_SIDE_BY_SIDE;
  // The rows inside a fold need room too, and the bars must not move when it opens.
  const hasFolds = rows.some(({ fold }) => fold);
  const forNames = widthOfNames(rows, mostForNames) + (hasFolds ? FOR_INNER_ROWS : 0);
  const lineEnd = width - PADDING - (actualSeconds === undefined ? 0 : BEFORE_REAL_END);
  const namesEnd = isStacked ? lineEnd : Math.min(forNames, mostForNames);
  const left = isStacked ? PADDING + NAME_INDENT : Math.round(namesEnd + GAP);
  const last = Math.max(1, seconds, actualSeconds ?? 0, spanOf(steps).end);
  const scaleFor = (end: number, text: string): number =>
    (width - left - PADDING - (isStacked ? 0 : textWidth(text, FONT.detail) + 10)) / end;
  // Each bar leaves room for what is written after it, which for a fold may be any time.
  let scale = scaleFor(last, !hasFolds ? '' : last < MINUTE ? '59 s' : '59 min 59 s');
  for (const step of steps) {
    const ending = step.outcome === 'done' ? '' : '»»';
    if (ending || !hasFolds) scale = Math.min(scale, scaleFor(step.start + step.seconds, ending + timeOn([step])));
  }
  const axisHeight = actualSeconds === undefined ? 26 : 44;
  const ticks = ticksOf(last, scale);
  return { width, isStacked, rowHeight: isStacked ? 38 : 24, axisHeight, namesEnd, left, scale, ticks };
}
