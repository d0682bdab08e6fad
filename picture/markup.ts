// What every picture needs to become a file.
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Point, Size } from './geometry.js';

export const MARGIN = 24;
export const ROW = 22;
const NOT_IN_XML = /(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu;

export interface Poster extends Size {
  readonly svg: string;
}

/** Lays things in rows, as text wraps. */
export function flow(widths: readonly number[], room: number): Point[] {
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
export function toMarkup(element: ReactNode, theme: Theme): string {
  const resolve = (style: string): string =>
    style.replace(/var\((--[\w-]+)\)/g, (_, name: string) => theme(name).trim().replaceAll('"', "'"));
  return renderToStaticMarkup(element)
    .replace(/<[^<>]*>/g, (tag) => tag.replace(/ style="[^"]*"/, resolve))
    .replace(NOT_IN_XML, '\ufffd');
}
