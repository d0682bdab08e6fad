// Shapes that say what colour alone would not, in the picture and in its legend.
import type { ReactNode } from 'react';
import type { Point } from '../geometry.js';
import { LINES } from './paint.js';

const CROSS = 'M-4,-4L4,4M-4,4L4,-4';

const movedTo = ({ x, y }: Point): string => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** On a box that lacks a wait. */
export function LackSign({ at }: { readonly at: Point }): ReactNode {
  return (
    <g className="lack-sign" transform={movedTo(at)}>
      <circle r={6.5} style={{ fill: LINES.missing.stroke }} />
      <path d="M0,-3.3V0.4M0,3.3v0.1" strokeWidth={1.8} strokeLinecap="round" style={{ stroke: 'var(--surface)' }} />
    </g>
  );
}

/** On an edge that a simulation removes. */
export function Cross({ at }: { readonly at: Point }): ReactNode {
  return (
    <g className="cross" transform={movedTo(at)} strokeLinecap="round">
      <path d={CROSS} strokeWidth={5} style={{ stroke: 'var(--canvas)' }} />
      <path d={CROSS} strokeWidth={2.2} style={{ stroke: LINES.removed.stroke }} />
    </g>
  );
}
