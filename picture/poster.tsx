import { ARROW_MEANING, captionOf, pictureLegendOf, type LegendEntry, type View } from '../analysis/index.js';
import type { Layout } from './geometry.js';
import { flow, MARGIN, ROW, toMarkup, type Poster, type Theme } from './markup.js';
import { Scene, SWATCH, Swatch } from './scene/index.js';
import { FONT, textWidth } from './text.js';

const LEAST_WIDTH = 520;
/** The page's titles say what a click does. */
const TITLES = /<title>[^<]*<\/title>/g;

export type { Poster };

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
  return { svg: svg.replace(TITLES, ''), ...size };
}
