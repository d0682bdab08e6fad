import { memo, type ReactNode } from 'react';
import type { TimedStep } from '../../analysis/index.js';
import { describeRow, spanOf, stretchesOf, timeOn, type TimelineRow } from '../../analysis/view/timeline/index.js';
import { FONT, textWidth } from '../text.js';
import { Band, Bar, Ending, endOfBar, Held, inkOf, Sign } from './Bar.js';
import { xOf, type Frame } from './frame.js';
import { countOn, INDENT, NAME_INDENT, PADDING } from './labels.js';

/** In pixels: a shorter pause in a fold is not drawn. */
const LEAST_PAUSE = 4;
const BASELINE = 4;
/** Keeps the lines behind a time out of it. */
const HALO = { stroke: 'var(--canvas)', strokeWidth: 4, strokeLinejoin: 'round', paintOrder: 'stroke' } as const;

/** How far below a row's top the middle of its bar is. */
export const barLine = ({ isStacked, rowHeight }: Frame): number => (isStacked ? rowHeight - 11 : rowHeight / 2);

function StepMarks({ step, frame }: { readonly step: TimedStep; readonly frame: Frame }): ReactNode {
  const { start, seconds, held } = step;
  return (
    <>
      {!!held && <Held from={xOf(frame, Math.max(0, start - held))} to={xOf(frame, start)} />}
      <Bar from={xOf(frame, start)} to={xOf(frame, start + seconds)} look={step} />
    </>
  );
}

/** When any of its steps ran, and over that those which the reader must not miss. */
function FoldMarks({ steps, frame }: { readonly steps: readonly TimedStep[]; readonly frame: Frame }): ReactNode {
  const extentsOf = (some: readonly TimedStep[]): { from: number; to: number }[] =>
    stretchesOf(some, LEAST_PAUSE / frame.scale).map(({ start, end }) => ({
      from: xOf(frame, start),
      to: xOf(frame, end),
    }));
  const critical = steps.filter(({ isCritical }) => isCritical);
  const failed = steps.filter(({ outcome }) => outcome === 'failed');
  return (
    <>
      {extentsOf(steps).map((extent) => (
        <Band key={extent.from} {...extent} />
      ))}
      {extentsOf(critical).map((extent) => (
        <Bar key={extent.from} {...extent} look={{ action: 'create', outcome: 'done', isCritical: true }} />
      ))}
      {extentsOf(failed).map((extent) => (
        <Ending key={extent.from} outcome="failed" x={extent.to - 12} />
      ))}
    </>
  );
}

interface Props {
  readonly row: TimelineRow;
  readonly label: string;
  readonly frame: Frame;
}

/** Drawn from y = 0 down. */
export const Row = memo(function Row({ row, label, frame }: Props): ReactNode {
  const { steps, fold, depth } = row;
  const { isStacked, namesEnd, rowHeight } = frame;
  const step = fold ? undefined : steps[0];
  const { start, end } = spanOf(steps);
  const left = PADDING + depth * INDENT;
  const nameLine = isStacked ? 11 : rowHeight / 2;
  const isMarked = !!step && step.outcome !== 'done';
  const isLit = isMarked || !!step?.isCritical;
  const afterBar = endOfBar(xOf(frame, start), xOf(frame, end)) + (isMarked ? 18 : 6);
  return (
    <>
      <title>{describeRow(row)}</title>
      <g transform={`translate(0 ${nameLine})`}>
        <Sign of={fold ?? step?.action ?? 'create'} x={left + 6} />
        <text
          className="name"
          x={left + NAME_INDENT}
          y={BASELINE}
          fontSize={FONT.name}
          fontWeight={isLit ? 600 : undefined}
          style={{ fill: isLit || fold ? 'var(--ink)' : 'var(--ink-soft)' }}
        >
          {label}
        </text>
        {fold && (
          <text
            x={left + NAME_INDENT + textWidth(label, FONT.name) + 8}
            y={BASELINE}
            fontSize={FONT.detail}
            style={{ fill: 'var(--ink-soft)' }}
          >
            {countOn(row)}
          </text>
        )}
        <text
          className="time"
          x={isStacked ? namesEnd : afterBar}
          y={BASELINE}
          fontSize={FONT.detail}
          fontWeight={isLit ? 600 : undefined}
          textAnchor={isStacked ? 'end' : undefined}
          style={{ fill: step && isLit ? inkOf(step) : 'var(--ink-soft)', ...(!isStacked && !isLit && HALO) }}
        >
          {timeOn(steps)}
        </text>
      </g>
      <g transform={`translate(0 ${barLine(frame)})`} opacity={fold === 'open' ? 0.45 : undefined}>
        {step ? <StepMarks step={step} frame={frame} /> : <FoldMarks steps={steps} frame={frame} />}
      </g>
    </>
  );
});
