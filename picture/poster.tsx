import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { ARROW_MEANING, captionOf, pictureLegendOf, type LegendEntry, type View } from '../analysis/index.js';
import type { Layout, Point, Size } from './geometry.js';
import { Scene, SWATCH, Swatch } from './scene/index.js';
import { FONT, textWidth } from './text.js';

const MARGIN = 24;
const ROW = 22;
const LEAST_WIDTH = 520;
const NOT_IN_XML = /(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu;

export interface Poster extends Size {
  readonly svg: string;
}

/** Lays things in rows, as text wraps. */
function flow(widths: readonly number[], room: number): Point[] {
  let [x, y] = [0, 0];
  return widths.map((width) => {
    if (x && x + width > room) [x, y] = [0, y + ROW];
    x += width + 18;
    return { x: x - width - 18, y };
  });
}

/** The value of one of the page's custom properties, such as `--ink`. */
export type Theme = (name: string) => string;

/** React has escaped the user's text, so whatever looks like a tag is one. */
function toMarkup(element: ReactNode, theme: Theme): string {
  const resolve = (style: string): string =>
    style.replace(/var\((--[\w-]+)\)/g, (_, name: string) => theme(name).trim().replaceAll('"', "'"));
  return renderToStaticMarkup(element)
    .replace(/<title>[^<]*<\/title>/g, '')
    .replace(/<[^<>]*>/g, (tag) => tag.replace(/ style="[^"]*"/, resolve))
    .replace(NOT_IN_XML, '\ufffd');
}

/** The picture as it is on screen, with its caption and its legend, as a file that needs nothing else. */
export function posterOf(view: View, layout: Layout, remarks: readonly string[], theme: Theme): Poster {
  const caption = captionOf(view, remarks);
  const room = Math.max(layout.width, LEAST_WIDTH, textWidth(caption, FONT.name));
  const entries: LegendEntry[] = [{ kind: 'text', label: ARROW_MEANING }, ...pictureLegendOf(view)];
  const indentOf = ({ kind }: LegendEntry): number => (kind === 'text' ? 0 : SWATCH.width + 6);
  const places = flow(
    entries.map((entry) => indentOf(entry) + textWidth(entry.label, FONT.detail)),
    room,
  );
  const [sceneTop, legendTop] = [MARGIN + 2 * ROW, MARGIN + 3 * ROW + layout.height];
  const size = {
    width: Math.ceil(room + 2 * MARGIN),
    height: Math.ceil(legendTop + (places.at(-1)?.y ?? 0) + SWATCH.height + MARGIN),
  };
  const svg = toMarkup(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...size}
      viewBox={`0 0 ${size.width} ${size.height}`}
      style={{ fontFamily: 'var(--font-code)' }}
    >
      <rect {...size} style={{ fill: 'var(--canvas)' }} />
      <text x={MARGIN} y={MARGIN + 12} fontSize={FONT.name} fontWeight={600} style={{ fill: 'var(--ink)' }}>
        {caption}
      </text>
      <g transform={`translate(${MARGIN + (room - layout.width) / 2} ${sceneTop})`}>
        <Scene view={view} layout={layout} />
      </g>
      {entries.map((entry, i) => (
        <g
          key={entry.label}
          transform={`translate(${MARGIN + (places[i]?.x ?? 0)} ${legendTop + (places[i]?.y ?? 0)})`}
        >
          <Swatch entry={entry} />
          <text x={indentOf(entry)} y={11} fontSize={FONT.detail} style={{ fill: 'var(--ink-soft)' }}>
            {entry.label}
          </text>
        </g>
      ))}
    </svg>,
    theme,
  );
  return { svg, ...size };
}
