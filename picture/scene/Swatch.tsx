import type { ReactNode } from 'react';
import { STATES, type LegendEntry } from '../../analysis/index.js';
import { boxPaint, LINES } from './paint.js';
import { Cross, LackSign } from './signs.js';

export const SWATCH = { width: 22, height: 14 };
const CENTRE = { x: SWATCH.width / 2, y: SWATCH.height / 2 };

/** The shapes of a legend entry's sample, for an SVG of the size `SWATCH`. */
export function Swatch({ entry }: { readonly entry: LegendEntry }): ReactNode {
  if (entry.kind === 'text') return null;
  if (entry.kind === 'lacks-wait') return <LackSign at={CENTRE} />;
  if (entry.kind === 'edge')
    return (
      <>
        <path d="M0,7H22" strokeWidth={1.8} style={LINES[entry.style]} />
        {entry.isCrossed && <Cross at={CENTRE} />}
      </>
    );
  if (entry.kind === 'count')
    return (
      <text
        x={11}
        y={11}
        fontSize={11}
        textAnchor="middle"
        style={{ fill: 'var(--ink)', fontFamily: 'var(--font-code)' }}
      >
        (n)
      </text>
    );
  if (entry.kind !== 'state')
    return <path d="M0,7H22" strokeWidth={9} style={{ stroke: 'var(--bad)', strokeOpacity: 0.3 }} />;
  const look = STATES[entry.state];
  return <rect x={2} y={1.5} width={18} height={11} rx={3} style={boxPaint(look)} />;
}
