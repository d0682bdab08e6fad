// A step's marks, in the picture and in its legend. Each differs from the others by more than its colour.
import type { ReactNode } from 'react';
import type { TimedStep } from '../../analysis/index.js';
import type { StepAction } from '../../parser/index.js';

const LEAST_WIDTH = 3;
const HEIGHT = { lit: 14, quiet: 8 };
const TEXTURES: Readonly<Partial<Record<StepAction, string>>> = {
  update: 'url(#timeline-dots)',
  delete: 'url(#timeline-hatch)',
};
/** The signs of a plan: `+`, `~`, `-` and `<=`. */
const SIGNS: Readonly<Record<StepAction | 'open' | 'closed', string>> = {
  create: 'M-3.5,0H3.5M0,-3.5V3.5',
  update: 'M-4,1C-2.5,-3.5 -1,-1 0,0S2.5,3.5 4,-1',
  delete: 'M-3.5,0H3.5',
  read: 'M-1.5,-3L-5,0L-1.5,3M1,-1.5H5M1,1.5H5',
  open: 'M-4,-2L0,2L4,-2',
  closed: 'M-2,-4L2,0L-2,4',
};

export type Look = Pick<TimedStep, 'action' | 'outcome' | 'isCritical'>;

export function inkOf({ outcome, isCritical }: Omit<Look, 'action'>): string {
  if (outcome === 'failed') return 'var(--bad)';
  if (outcome === 'unfinished') return 'var(--caution)';
  return isCritical ? 'var(--accent)' : 'var(--edge-neutral)';
}

export const endOfBar = (from: number, to: number): number => Math.max(to, from + LEAST_WIDTH);

/** Once in a document, for all its bars. */
export function Textures(): ReactNode {
  return (
    <defs>
      <pattern id="timeline-hatch" width={5} height={5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width={1.6} height={5} style={{ fill: 'var(--canvas)' }} />
      </pattern>
      <pattern id="timeline-dots" y={-2.5} width={5} height={5} patternUnits="userSpaceOnUse">
        <circle cx={2.5} cy={2.5} r={1.2} style={{ fill: 'var(--canvas)' }} />
      </pattern>
    </defs>
  );
}

export function Sign({ of, x }: { readonly of: keyof typeof SIGNS; readonly x: number }): ReactNode {
  const style = { fill: 'none', stroke: 'var(--ink-soft)', strokeLinecap: 'round', strokeLinejoin: 'round' } as const;
  return <path d={SIGNS[of]} transform={`translate(${x} 0)`} strokeWidth={1.5} style={style} />;
}

interface Extent {
  readonly from: number;
  readonly to: number;
}

/** Drawn along y = 0, like all that follow. */
export function Bar({ from, to, look }: Extent & { readonly look: Look }): ReactNode {
  const height = look.isCritical ? HEIGHT.lit : HEIGHT.quiet;
  const end = endOfBar(from, to);
  const shape = { x: from, y: -height / 2, width: Math.round((end - from) * 10) / 10, height, rx: 2 };
  const [ink, texture] = [inkOf(look), TEXTURES[look.action]];
  return (
    <>
      <rect className="bar" {...shape} style={{ fill: look.action === 'read' ? 'var(--canvas)' : ink, stroke: ink }} />
      {texture && shape.width > 2 * LEAST_WIDTH && <rect {...shape} fill={texture} style={{ stroke: ink }} />}
      <Ending outcome={look.outcome} x={end} />
    </>
  );
}

/** A cross after what failed, and an arrow after what was still running. */
export function Ending({ outcome, x }: Pick<Look, 'outcome'> & { readonly x: number }): ReactNode {
  if (outcome === 'done') return null;
  return (
    <path
      className={outcome}
      d={outcome === 'failed' ? 'M4,-4L12,4M4,4L12,-4' : 'M3,-4L7,0L3,4M8,-4L12,0L8,4'}
      transform={`translate(${x} 0)`}
      strokeWidth={2}
      style={{ fill: 'none', stroke: inkOf({ outcome }), strokeLinecap: 'round', strokeLinejoin: 'round' }}
    />
  );
}

/** While any step of a fold ran. */
export function Band({ from, to }: Extent): ReactNode {
  const width = Math.round((endOfBar(from, to) - from) * 10) / 10;
  const style = { fill: 'var(--line)', stroke: 'var(--line-strong)' };
  return <rect className="band" x={from} y={-6} width={width} height={12} rx={2} style={style} />;
}

/** While a step was ready, and waited for its turn. */
export function Held({ from, to }: Extent): ReactNode {
  const style = { stroke: 'var(--edge-explicit)' };
  return (
    <g className="held" strokeWidth={1.5}>
      <path d={`M${from},-3.5V3.5`} style={style} />
      <path d={`M${from},0H${to}`} strokeDasharray="2 3" style={style} />
    </g>
  );
}
