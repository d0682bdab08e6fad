import { createElement, memo, type ReactNode } from 'react';
import { lookOf, STATES, writtenName, type ViewGroup, type ViewNode } from '../../../analysis/index.js';
import {
  BOX_PADDING,
  detailLines,
  FONT,
  ICON_SIZE,
  LINE_HEIGHT,
  NAME_INDENT,
  textWidth,
  type Rect,
} from '../layout/index.js';
import { BY_GROUP, iconOf } from './icons.js';
import { boxPaint, inkOf } from './paint.js';

const BASELINE = 17;

export const Box = memo(function Box({ node, rect }: { readonly node: ViewNode; readonly rect: Rect }): ReactNode {
  const { id, name, fold, state, missing, remark, onCycle } = node;
  const { x, y, width, height } = rect;
  const look = lookOf(node);
  const paint = boxPaint(look);
  const details = detailLines(node);
  const lineCount = details.length + 1 + Number(!!state);
  const top = (height - 12 - lineCount * LINE_HEIGHT) / 2;
  const baseline = (line: number): number => top + BASELINE + line * LINE_HEIGHT;
  const remarkInk = fold ? inkOf(onCycle ? 'bad' : 'caution') : 'var(--ink-soft)';
  return (
    <g
      className="box"
      data-node={id}
      data-opaque={missing === 'source' || undefined}
      transform={`translate(${x} ${y})`}
    >
      <title>{fold ? `${name}: click to open` : writtenName(id)}</title>
      {fold && <rect x={3} y={3} width={width} height={height} rx={7} style={paint} />}
      <rect className="outline" width={width} height={height} rx={node.kind === 'data' ? 14 : 7} style={paint} />
      {createElement(iconOf(node), {
        x: BOX_PADDING,
        y: baseline(0) - 11.5,
        size: ICON_SIZE,
        style: { color: inkOf(look.tone) },
      })}
      <text x={NAME_INDENT} y={baseline(0)} fontSize={FONT.name} fontWeight={600} style={{ fill: 'var(--ink)' }}>
        {name}
      </text>
      {details.map((line, i) => (
        <text
          key={i}
          x={BOX_PADDING}
          y={baseline(i + 1)}
          fontSize={FONT.detail}
          style={{ fill: line === remark ? remarkInk : 'var(--ink-soft)' }}
        >
          {line}
        </text>
      ))}
      {state && (
        <text
          x={BOX_PADDING}
          y={baseline(lineCount - 1)}
          fontSize={FONT.detail}
          fontWeight={600}
          style={{ fill: inkOf(STATES[state].tone) }}
        >
          {STATES[state].note}
        </text>
      )}
    </g>
  );
});

export function Frame({ rect }: { readonly rect: Rect }): ReactNode {
  return <rect {...rect} rx={10} style={{ fill: 'var(--line-strong)', fillOpacity: 0.1, stroke: 'var(--line)' }} />;
}

export function FrameTitle({
  group: { id, name, kind },
  rect: { x, y },
}: {
  readonly group: ViewGroup;
  readonly rect: Rect;
}): ReactNode {
  return (
    <g className="frame-title" data-group={id} transform={`translate(${x + 6} ${y + 5})`}>
      <title>{`${name}: click to fold`}</title>
      <rect width={textWidth(name, FONT.name) + 30} height={20} rx={5} style={{ fill: 'var(--sunken)' }} />
      {createElement(BY_GROUP[kind], { x: 5, y: 3, size: ICON_SIZE, style: { color: 'var(--ink-soft)' } })}
      <text x={24} y={14.5} fontSize={FONT.name} fontWeight={600} style={{ fill: 'var(--ink-soft)' }}>
        {name}
      </text>
    </g>
  );
}
