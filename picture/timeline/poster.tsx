import type { TimelineReport } from '../../analysis/index.js';
import { hiddenIn, inferredIn, timelineTitle, type TimelineRow } from '../../analysis/view/timeline/index.js';
import { splitCode } from '../../parser/index.js';
import { flow, MARGIN, ROW, toMarkup, type Poster, type Theme } from '../markup.js';
import { FONT, textWidth, wrapped } from '../text.js';
import { Axis, Backdrop } from './Axis.js';
import { Textures } from './Bar.js';
import { frameOf } from './frame.js';
import { labelsOf, PADDING, widthOfNames } from './labels.js';
import { timelineLegend } from './legend.js';
import { Row } from './Row.js';

const FOR_BARS = 680;
const MOST_FOR_NAMES = 640;
const NOTE_HEIGHT = 17;

/** The rows with their title, axis and legend, as a file that needs nothing else. */
export function timelinePoster(
  timeline: TimelineReport,
  rows: readonly TimelineRow[],
  remarks: readonly string[],
  theme: Theme,
): Poster {
  const forNames = widthOfNames(rows, MOST_FOR_NAMES);
  const frame = frameOf(timeline, rows, forNames + FOR_BARS, forNames);
  const room = frame.width - 2 * PADDING;
  const labels = labelsOf(rows, frame);
  const title = timelineTitle(timeline);
  const said = splitCode([...remarks, inferredIn(timeline), hiddenIn(rows)].filter(Boolean).join(' · ')).join('');
  const notes = wrapped(said, Math.floor(room / textWidth('m', FONT.detail)));
  const keys = timelineLegend(timeline, rows);
  const places = flow(
    keys.map(({ label, width }) => width + 6 + textWidth(label, FONT.detail)),
    room,
  );
  const axisTop = MARGIN + ROW + notes.length * NOTE_HEIGHT;
  const rowsTop = axisTop + frame.axisHeight;
  const legendTop = rowsTop + rows.length * frame.rowHeight + ROW;
  const size = {
    width: Math.ceil(room + 2 * MARGIN),
    height: Math.ceil(legendTop + (places.at(-1)?.y ?? 0) + MARGIN + 6),
  };
  const soft = { fontSize: FONT.detail, style: { fill: 'var(--ink-soft)' } };
  const svg = toMarkup(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...size}
      viewBox={`0 0 ${size.width} ${size.height}`}
      style={{ fontFamily: 'var(--font-code)' }}
    >
      <Textures />
      <rect {...size} style={{ fill: 'var(--canvas)' }} />
      <text x={MARGIN} y={MARGIN + 12} fontSize={FONT.name} fontWeight={600} style={{ fill: 'var(--ink)' }}>
        {title}
      </text>
      {notes.map((note, i) => (
        <text key={i} x={MARGIN} y={MARGIN + 12 + (i + 1) * NOTE_HEIGHT} {...soft}>
          {note}
        </text>
      ))}
      <g transform={`translate(${MARGIN - PADDING} ${axisTop})`}>
        <Axis timeline={timeline} frame={frame} />
      </g>
      <g transform={`translate(${MARGIN - PADDING} ${rowsTop})`}>
        <Backdrop timeline={timeline} frame={frame} rows={rows} />
        {rows.map((row, i) => (
          <g key={row.id} transform={`translate(0 ${i * frame.rowHeight})`}>
            <Row row={row} label={labels[i] ?? ''} frame={frame} />
          </g>
        ))}
      </g>
      {keys.map(({ label, sample, width }, i) => (
        <g key={label} transform={`translate(${MARGIN + (places[i]?.x ?? 0)} ${legendTop + (places[i]?.y ?? 0)})`}>
          {sample}
          <text x={width + 6} y={4} {...soft}>
            {label}
          </text>
        </g>
      ))}
    </svg>,
    theme,
  );
  return { svg, ...size };
}
