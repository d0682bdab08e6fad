import type { CSSProperties } from 'react';
import type { LineStyle, lookOf, Tone } from '../../analysis/index.js';

// The scene is painted with inline styles that name the page's custom properties, so an export needs no style sheet.

export const LINES: Readonly<Record<LineStyle, CSSProperties & { readonly stroke: string }>> = {
  implicit: { stroke: 'var(--edge-implicit)' },
  explicit: { stroke: 'var(--edge-explicit)', strokeDasharray: '7 4' },
  provider: { stroke: 'var(--edge-provider)', strokeDasharray: '0.1 4', strokeLinecap: 'round', strokeWidth: 2 },
  state: { stroke: 'var(--edge-state)', strokeDasharray: '9 3 2 3' },
  structure: { stroke: 'var(--edge-neutral)' },
  unknown: { stroke: 'var(--edge-neutral)' },
  unconfirmed: { stroke: 'var(--edge-neutral)', strokeDasharray: '2 6' },
  missing: { stroke: 'var(--edge-missing)', strokeDasharray: '2.5 2.5', strokeWidth: 2.2 },
  added: { stroke: 'var(--good)', strokeWidth: 2.2 },
  removed: { stroke: 'var(--bad)', strokeDasharray: '12 4', opacity: 0.7 },
};

const DASHES = { solid: undefined, dashed: '5 3', dotted: '1.5 3' };

export const inkOf = (tone: Tone): string => (tone === 'plain' ? 'var(--ink-soft)' : `var(--${tone})`);

export function boxPaint({ tone, border }: ReturnType<typeof lookOf>): CSSProperties {
  const colours =
    tone === 'plain'
      ? { fill: 'var(--surface)', stroke: 'var(--line-strong)' }
      : { fill: `var(--${tone}-wash)`, stroke: `var(--${tone})` };
  return { ...colours, strokeDasharray: DASHES[border], strokeWidth: tone === 'plain' ? 1 : 1.4 };
}
