import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { ARROW_MEANING, captionOf, legendOf, type LegendEntry, type View } from '../../analysis/index.js';
import { FONT, textWidth, type Layout, type Point, type Size } from './layout/index.js';
import { Scene, SWATCH, Swatch } from './scene/index.js';

const MARGIN = 24;
const ROW = 22;
const LEAST_WIDTH = 520;
/** The largest canvas that every current browser gives. */
const CANVAS = { side: 16_384, area: 16_384 * 4096 };
const PNG_SCALE = 2;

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

function toMarkup(element: ReactNode): string {
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() => root.render(element));
  for (const hint of holder.querySelectorAll('title')) hint.remove();
  const markup = new XMLSerializer().serializeToString(holder.firstChild ?? holder);
  root.unmount();
  const computed = getComputedStyle(document.documentElement);
  const resolve = (style: string): string =>
    style.replace(/var\((--[\w-]+)\)/g, (_, name: string) =>
      computed.getPropertyValue(name).trim().replaceAll('"', "'"),
    );
  return markup.replace(/<[^<>]*>/g, (tag) => tag.replace(/ style="[^"]*"/, resolve));
}

/** The picture as it is on screen, with its caption and its legend, as a file that needs nothing else. */
export function posterOf(view: View, layout: Layout, remarks: readonly string[]): Poster {
  const caption = captionOf(view, remarks);
  const room = Math.max(layout.width, LEAST_WIDTH, textWidth(caption, FONT.name));
  const entries: LegendEntry[] = [{ kind: 'text', label: ARROW_MEANING }, ...legendOf(view)];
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
    <svg {...size} viewBox={`0 0 ${size.width} ${size.height}`} style={{ fontFamily: 'var(--font-code)' }}>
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
  );
  return { svg, ...size };
}

/** Undefined when the browser's canvas could not hold it at a readable size. */
export async function toPng({ svg, width, height }: Poster): Promise<Blob | undefined> {
  const scale = Math.min(PNG_SCALE, CANVAS.side / Math.max(width, height), Math.sqrt(CANVAS.area / (width * height)));
  if (scale < 1) return undefined;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
