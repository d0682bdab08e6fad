import type { ReactNode } from 'react';
import { duration, type TimelineReport } from '../../analysis/index.js';
import type { TimelineRow } from '../../analysis/view/timeline/index.js';
import { FONT, textWidth } from '../text.js';
import { xOf, type Frame } from './frame.js';
import { PADDING } from './labels.js';
import { barLine } from './Row.js';

const REAL_END = { stroke: 'var(--good)', strokeWidth: 1.5, strokeDasharray: '5 3' };

interface Props {
  readonly timeline: TimelineReport;
  readonly frame: Frame;
}

export function Axis({ timeline: { actualSeconds }, frame }: Props): ReactNode {
  const { width, axisHeight, ticks } = frame;
  const realEnd = `really ended at ${duration(actualSeconds ?? 0)}`;
  return (
    <g className="axis" fontSize={FONT.detail}>
      {ticks.map((tick) => {
        const label = tick ? duration(tick) : '0';
        const x = Math.min(xOf(frame, tick), width - textWidth(label, FONT.detail) / 2 - 2);
        return (
          <text key={tick} x={x} y={axisHeight - 9} textAnchor="middle" style={{ fill: 'var(--ink-soft)' }}>
            {label}
          </text>
        );
      })}
      <path
        d={`M${PADDING},${axisHeight - 0.5}H${width - PADDING}${ticks.map((tick) => `M${xOf(frame, tick)},${axisHeight}v-5`).join('')}`}
        style={{ stroke: 'var(--line-strong)' }}
      />
      {actualSeconds !== undefined && (
        <g className="real-end" transform={`translate(${xOf(frame, actualSeconds)} 0)`}>
          <text x={-6} y={15} textAnchor="end" fontWeight={600} style={{ fill: 'var(--good)' }}>
            {realEnd}
          </text>
          <path d="M0,4V20" style={REAL_END} />
        </g>
      )}
    </g>
  );
}

/** From the end of each critical step to the start of the next, where both have a row. */
function criticalLinks({ timeline, frame, rows }: Props & { readonly rows: readonly TimelineRow[] }): string {
  const lines = new Map(rows.flatMap(({ fold, steps }, i) => (fold ? [] : [[steps[0], i * frame.rowHeight] as const])));
  const path = timeline.steps.filter(({ isCritical }) => isCritical);
  const links = path.map((step, i) => {
    const before = path[i - 1];
    const [from, to] = [lines.get(before), lines.get(step)];
    if (!before || from === undefined || to === undefined) return '';
    const x = xOf(frame, Math.min(before.start + before.seconds, step.start));
    return `M${x},${from + barLine(frame)}V${to + barLine(frame)}H${xOf(frame, step.start)}`;
  });
  return links.join('');
}

/** What lies behind the rows: a grid, the time that a simulation saves, and the critical path's links. */
export function Backdrop(props: Props & { readonly rows: readonly TimelineRow[] }): ReactNode {
  const { timeline, frame, rows } = props;
  const height = rows.length * frame.rowHeight;
  const end = xOf(frame, timeline.seconds);
  const realEnd = timeline.actualSeconds === undefined ? undefined : xOf(frame, timeline.actualSeconds);
  const rules = rows.map((_, i) => `M${PADDING},${(i + 1) * frame.rowHeight}H${frame.width - PADDING}`);
  return (
    <>
      <path d={rules.join('')} opacity={0.4} style={{ stroke: 'var(--line)' }} />
      <path
        d={frame.ticks.map((tick) => `M${xOf(frame, tick)},0v${height}`).join('')}
        opacity={frame.isStacked ? 0.6 : undefined}
        style={{ stroke: 'var(--line)' }}
      />
      {realEnd !== undefined && (
        <>
          <rect x={end} width={Math.max(0, realEnd - end)} height={height} style={{ fill: 'var(--good-wash)' }} />
          <path d={`M${realEnd},0v${height}`} style={REAL_END} />
        </>
      )}
      {/* Where names stand above their bars, the links would cross them. */}
      {!frame.isStacked && (
        <path className="links" d={criticalLinks(props)} style={{ fill: 'none', stroke: 'var(--accent)' }} />
      )}
    </>
  );
}
