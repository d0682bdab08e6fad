import { createElement, memo, type ReactNode } from 'react';
import { lookOf, STATES, writtenName, type ViewGroup, type ViewNode } from '../../analysis/index.js';
import type { Rect } from '../geometry.js';
import { BOX_PADDING, FONT, ICON_SIZE, LINE_HEIGHT, linesOf, titleSize, type BoxLine } from '../text.js';
import { BY_GROUP, iconOf } from './icons.js';
import { boxPaint, inkOf } from './paint.js';
import { LackSign } from './signs.js';

const BASELINE = 17;

interface Props {
  readonly node: ViewNode;
  readonly rect: Rect;
  readonly wrap: number;
}

function inkFor(part: BoxLine['part'], { fold, onCycle, state }: ViewNode): string {
  if (part === 'name') return 'var(--ink)';
  if (part === 'state' && state) return inkOf(STATES[state].tone);
  return part === 'remark' && fold ? inkOf(onCycle ? 'bad' : 'caution') : inkOf('plain');
}

export const Box = memo(function Box({ node, rect, wrap }: Props): ReactNode {
  const { id, name, fold, missing } = node;
  const { x, y, width, height } = rect;
  const look = lookOf(node);
  const paint = boxPaint(look);
  const lines = linesOf(node, wrap);
  const top = (height - 12 - lines.length * LINE_HEIGHT) / 2;
  const baseline = (line: number): number => top + BASELINE + line * LINE_HEIGHT;
  return (
    <g
      className="box"
      data-node={id}
      data-opaque={missing === 'source' || undefined}
      transform={`translate(${x.toFixed(1)} ${y.toFixed(1)})`}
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
      {lines.map(({ part, text, x: left, fontSize }, i) => (
        <text
          key={i}
          x={left}
          y={baseline(i)}
          fontSize={fontSize}
          fontWeight={part === 'name' || part === 'state' ? 600 : undefined}
          style={{ fill: inkFor(part, node) }}
        >
          {text}
        </text>
      ))}
      {node.lacksWait && <LackSign at={{ x: width - 2, y: 2 }} />}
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
    <g className="frame-title" data-group={id} transform={`translate(${x + 4} ${y + 4})`}>
      <title>{`${name}: click to fold`}</title>
      <rect {...titleSize(name)} rx={5} style={{ fill: 'var(--sunken)' }} />
      {createElement(BY_GROUP[kind], { x: 5, y: 2, size: ICON_SIZE, style: { color: 'var(--ink-soft)' } })}
      <text x={24} y={13.5} fontSize={FONT.name} fontWeight={600} style={{ fill: 'var(--ink-soft)' }}>
        {name}
      </text>
    </g>
  );
}
