import type { Format, Graphviz } from '@hpcc-js/wasm/graphviz';
import { centreOf, rectAround, type Point, type Rect, type Route, type Size } from '../geometry.js';
import { lineTo } from '../spline.js';
import { withEndsApart } from './ports.js';
import type { Arrangement, Box, Link, Sketch } from './sketch.js';

// Graphviz is told sizes alone, under names of our making, so no text of the user's reaches it. A point is a pixel.

export type { Graphviz };

const PER_INCH = 72;
/** Above this many boxes, Graphviz tries less hard and draws straight lines. */
const MOST_WITH_CURVES = 200;
const QUICK = 'splines=line nslimit=1 nslimit1=1 mclimit=0.2';

type Parts = Pick<Sketch, 'boxes' | 'frames' | 'links'>;

interface Printed {
  readonly objects?: readonly { readonly name: string; readonly pos?: string; readonly bb?: string }[];
  readonly edges?: readonly { readonly id?: string; readonly pos?: string; readonly lp?: string }[];
}

export async function loadGraphviz(): Promise<Graphviz> {
  const { Graphviz } = await import('@hpcc-js/wasm/graphviz');
  return Graphviz.load();
}

const blank = ({ width, height }: Size): string =>
  `<<table border="0" fixedsize="true" width="${Math.ceil(width)}" height="${Math.ceil(height)}"><tr><td></td></tr></table>>`;

function linkLine({ id, from, to, span, weight, label }: Link, index: number, names: Map<string, string>): string {
  const look = id === undefined ? 'style=invis' : `id=${index}`;
  return `${names.get(from)} -> ${names.get(to)} [${look} minlen=${span} weight=${weight}${label ? ` label=${blank(label)}` : ''}]`;
}

function dotOf(sketch: Parts, names: Map<string, string>, settings: string, pins?: Map<string, Point>): string {
  const { boxes, frames, links } = sketch;
  const boxLine = ({ id, size }: Box): string => {
    const pin = pins?.get(id);
    const place = pin ? ` pos="${pin.x},${-pin.y}"` : '';
    return `${names.get(id)} [width=${size.width / PER_INCH} height=${size.height / PER_INCH}${place}]`;
  };
  const contents = (around: string | undefined): string[] => [
    ...boxes.filter(({ frame }) => frame === around).map(boxLine),
    ...frames
      .filter(({ frame }) => frame === around)
      .flatMap(({ id, title }) => [
        `subgraph ${names.get(id)} { margin=9 label=${blank({ ...title, height: title.height - 8 })}`,
        ...contents(id),
        '}',
      ]),
  ];
  return [
    `digraph { graph [${settings}] node [shape=box fixedsize=true label=""] edge [arrowsize=0.7]`,
    ...contents(undefined),
    ...links.map((link, index) => linkLine(link, index, names)),
    '}',
  ].join('\n');
}

/** Graphviz counts upwards. */
function pointOf(text: string): Point {
  const [x = 0, y = 0] = text.split(',').slice(-2).map(Number);
  return { x, y: -y };
}

function frameRect(corners: string): Rect {
  const [left = 0, bottom = 0, right = 0, top = 0] = corners.split(',').map(Number);
  return { x: left, y: -top, width: right - left, height: top - bottom };
}

/** `pos` has the arrow's tip first, and then a spline that stops short of it. */
function routeOf(pos: string, label: string | undefined): Route {
  const [tip, ...spline] = pos.split(' ').map(pointOf);
  const end = spline.at(-1);
  return { spline: tip && end ? [...spline, ...lineTo(end, tip)] : spline, label: label ? pointOf(label) : undefined };
}

function arrange(graphviz: Graphviz, sketch: Parts, settings: string, pins?: Map<string, Point>): Arrangement {
  const names = new Map([
    ...sketch.boxes.map(({ id }, i) => [id, `n${i}`] as const),
    ...sketch.frames.map(({ id }, i) => [id, `cluster${i}`] as const),
  ]);
  const json = graphviz.layout(dotOf(sketch, names, settings, pins), 'json0' as Format, pins ? 'nop' : 'dot');
  const { objects = [], edges = [] } = JSON.parse(json) as Printed;
  const printed = new Map(objects.map((object) => [object.name, object]));
  const rects = new Map<string, Rect>();
  for (const { id, size } of sketch.boxes)
    rects.set(id, rectAround(pointOf(printed.get(names.get(id) ?? '')?.pos ?? ''), size));
  for (const { id } of sketch.frames) {
    const corners = printed.get(names.get(id) ?? '')?.bb;
    if (corners) rects.set(id, frameRect(corners));
  }
  const routes = new Map<string, Route>();
  for (const { id: index, pos, lp } of edges) {
    const id = sketch.links[Number(index)]?.id;
    if (id !== undefined && pos) routes.set(id, routeOf(pos, lp));
  }
  return { rects, routes };
}

export function arrangeWithGraphviz(graphviz: Graphviz, sketch: Sketch): Arrangement {
  const { direction, boxGap, layerGap, boxes } = sketch;
  const settings = [
    `rankdir=${direction === 'down' ? 'TB' : 'LR'} nodesep=${boxGap / PER_INCH} ranksep=${layerGap / PER_INCH}`,
    boxes.length > MOST_WITH_CURVES ? QUICK : 'mclimit=4',
  ];
  return withEndsApart(arrange(graphviz, sketch, settings.join(' ')), sketch.links);
}

/** Routes edges around boxes that stay where they are. */
export function routeWithGraphviz(
  graphviz: Graphviz,
  rects: Arrangement['rects'],
  edges: readonly Pick<Link, 'id' | 'from' | 'to'>[],
): Arrangement['routes'] {
  const boxes = [...rects].map(([id, size]) => ({ id, frame: undefined, size }));
  const links = edges.map(({ id, from, to }) => ({ id, from, to, span: 1, weight: 1 }));
  const pins = new Map([...rects].map(([id, rect]) => [id, centreOf(rect)]));
  return arrange(graphviz, { boxes, frames: [], links }, 'splines=true notranslate=true esep="+2"', pins).routes;
}
