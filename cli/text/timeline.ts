import {
  freeWaitsSentence,
  hasFailedStep,
  pathRows,
  pathTitle,
  priceSentence,
  type Summary,
  type TimelineReport,
} from '../../analysis/index.js';
import { printable } from '../terminal.js';
import { capped, excerpt, indent, type TextView } from './layout.js';

const MOST_PRICES = 5;

function pathLines({ pen, isVerbose }: TextView, timeline: TimelineReport): string[] {
  const rows = pathRows(timeline, isVerbose ? Infinity : undefined);
  if (!rows.length) return [];
  const startWidth = rows.reduce((most, { start }) => Math.max(most, start.length), 0);
  const lengthWidth = rows.reduce((most, { length }) => Math.max(most, length.length), 0);
  const lines = rows.map(({ start, length, address = '', remark }) => {
    const what = [printable(address), remark && pen.paint('dim', remark)].filter(Boolean).join(' ');
    return `${pen.paint('dim', `at ${start.padStart(startWidth)}, for`)} ${length.padStart(lengthWidth)}  ${what}`;
  });
  return [`${pathTitle(timeline)}:`, ...indent(lines)];
}

function priceLines({ pen, textAt, isVerbose }: TextView, timeline: TimelineReport): string[] {
  const costly = timeline.dependsOn.filter(({ seconds }) => seconds);
  const lines = capped(
    costly,
    (wait) => [
      pen.prose(priceSentence(timeline, wait)),
      ...indent([...excerpt(pen, textAt, wait.location), ...(wait.caution ? [pen.prose(wait.caution)] : [])]),
    ],
    isVerbose ? Infinity : MOST_PRICES,
  );
  const free = freeWaitsSentence(timeline);
  return free ? [...lines, pen.prose(free)] : lines;
}

export function timelineSection(view: TextView, { timeline }: Summary): string[] {
  if (!timeline) return [];
  const { paint, prose } = view.pen;
  // Where the run failed, the error is what matters.
  if (hasFailedStep(timeline) && !view.isVerbose)
    return [
      '',
      paint(
        'dim',
        `${printable(timeline.headline)}.${timeline.criticalPath.length ? ' --verbose says where the time went.' : ''}`,
      ),
    ];
  const notes = timeline.notes.map((note) => prose(note));
  const lines = [...pathLines(view, timeline), ...priceLines(view, timeline), ...notes];
  return ['', paint('bold', prose(timeline.headline)), ...indent(lines)];
}
