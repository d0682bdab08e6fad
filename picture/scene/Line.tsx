import { memo, type ReactNode } from 'react';
import { lineStyleOf, numberOn, type ViewEdge } from '../../analysis/index.js';
import type { Route } from '../geometry.js';
import { middleOf, pathOf } from '../spline.js';
import { FONT, labelSize } from '../text.js';
import { LINES } from './paint.js';
import { Cross } from './signs.js';

/** Many thick lines that meet would be a blot. */
const ONE_OF_MANY = 1.4;

interface Props {
  readonly edge: ViewEdge;
  readonly route: Route;
}

export function Arrowheads(): ReactNode {
  return (
    <defs>
      {Object.entries(LINES).map(([style, { stroke }]) => (
        <marker
          key={style}
          id={`arrow-${style}`}
          viewBox="0 0 8 8"
          refX={7.5}
          refY={4}
          markerWidth={8}
          markerHeight={8}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          {style === 'missing' ? (
            <path d="M0.6,1.2L6.9,4L0.6,6.8z" strokeWidth={1.2} style={{ fill: 'var(--surface)', stroke }} />
          ) : (
            <path d="M0,0.5L8,4L0,7.5z" style={{ fill: stroke }} />
          )}
        </marker>
      ))}
    </defs>
  );
}

export const Line = memo(function Line({ edge, route }: Props): ReactNode {
  const path = pathOf(route.spline);
  const style = lineStyleOf(edge);
  const crossed = style === 'removed' && middleOf(route.spline);
  return (
    <g className="line" data-edge={edge.id} fill="none">
      <path
        className="halo"
        d={path}
        strokeWidth={9}
        style={{ stroke: edge.onCycle ? 'var(--bad)' : 'transparent', strokeOpacity: 0.16 }}
      />
      <path
        className="stroke"
        d={path}
        strokeWidth={edge.onCycle ? 2 : 1.2}
        style={edge.missing === 'plain' ? { ...LINES.missing, strokeWidth: ONE_OF_MANY } : LINES[style]}
        markerEnd={`url(#arrow-${style})`}
      />
      {crossed && <Cross at={crossed} />}
    </g>
  );
});

/** An edge's step, with its argument where the layout has made room, or else how many edges it stands for. */
export function LineLabel({ edge, route: { label }, hasRoom }: Props & { readonly hasRoom: boolean }): ReactNode {
  const [size, numberSize] = [labelSize(edge, hasRoom), labelSize(edge, false)];
  if (!label || !size || !numberSize) return null;
  const { width, height } = size;
  const attribute = hasRoom ? edge.step?.attribute : '';
  const { stroke } = LINES[lineStyleOf(edge)];
  return (
    <g
      className="line-label"
      data-edge={edge.id}
      transform={`translate(${label.x - width / 2} ${label.y})`}
      fontSize={FONT.detail}
    >
      <rect
        y={-height / 2}
        width={width}
        height={height}
        rx={height / 2}
        style={{ fill: 'var(--surface)', stroke: (edge.step ?? edge.missing) ? stroke : 'var(--line)' }}
      />
      <text
        x={numberSize.width / 2 + (attribute ? 2 : 0)}
        y={4}
        textAnchor="middle"
        fontWeight={edge.step ? 700 : 400}
        style={{ fill: edge.missing ? stroke : 'var(--ink)' }}
      >
        {numberOn(edge)}
      </text>
      {attribute && (
        <text x={numberSize.width + 3} y={4} style={{ fill: 'var(--ink-soft)' }}>
          {attribute}
        </text>
      )}
    </g>
  );
}
