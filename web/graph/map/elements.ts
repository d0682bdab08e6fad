import type { ElementDefinition } from 'cytoscape';
import { lineStyleOf, lookOf, type LineStyle } from '../../../analysis/index.js';
import type { MapBundle, MapEdge, MapFrame, MapNode, Rect } from '../../../analysis/view/map/index.js';
import { centreOf } from '../../../picture/index.js';
import type { Detail, Emphasis } from './detail.js';
import { distance } from './geometry.js';
import type { Title } from './titles.js';

/** As in the view. */
const DASHES: Readonly<Partial<Record<LineStyle, readonly number[]>>> = {
  explicit: [7, 4],
  provider: [2, 3],
  state: [9, 3, 2, 3],
  unconfirmed: [2, 6],
  removed: [12, 4],
};
/** Each kind bends by another share of its length, so that parallel edges lie apart. */
const BENDS = { implicit: 0.12, unknown: 0.12, explicit: -0.3, state: -0.2, provider: 0.24, structure: -0.1 };
const NEXT_ROW = 130;
const LINE_WIDTHS: Readonly<Record<Emphasis, number>> = { chosen: 2.4, lit: 1.8, plain: 1.2, faint: 1 };
/** Cytoscape's arrowhead is never shorter than this many units, and grows with the line as below. */
const arrowheadAt = (line: number): number => Math.max((line * 13.37) ** 0.9, 29);
const ARROWHEAD = 22;

const classesOf = (...names: readonly (string | false | undefined)[]): string => names.filter(Boolean).join(' ');

/** Ids are prefixed, since a module's path may be the id of a node too. */
function shape(id: string, rect: Rect, classes: string, data: object = {}): ElementDefinition {
  const { width, height } = rect;
  return { group: 'nodes', data: { id, width, height, ...data }, position: centreOf(rect), classes };
}

function frameElement(frame: MapFrame, pixel: number, isChosen: boolean): ElementDefinition {
  const data = { line: (isChosen ? 2.5 : 1) * pixel, radius: Math.max(10, 3 * pixel) };
  return shape(
    `frame ${frame.id}`,
    frame,
    classesOf('frame', frame.kind, !frame.parent && 'outermost', isChosen && 'chosen'),
    data,
  );
}

function titleElement(title: Title, pixel: number): ElementDefinition {
  const { frame, text, fontSize, isCovering } = title;
  const classes = classesOf('title', frame.kind, !frame.parent && 'outermost', isCovering && 'covering');
  return shape(`title ${frame.id}`, title, classes, { label: text, fontSize, radius: 3 * pixel });
}

/** A label has one style, so the type is an element of its own. */
function boxElements(node: MapNode, isChosen: boolean): ElementDefinition[] {
  const { tone, border } = lookOf(node);
  const classes = classesOf('box', node.isObject && 'object', node.kind, tone, border, isChosen && 'chosen');
  const box = shape(`node ${node.id}`, node, classes, { label: node.name });
  return node.type ? [box, shape(`type ${node.id}`, node, 'type', { label: node.type })] : [box];
}

function lineData(style: LineStyle, width: number, pixel: number): object {
  const line = width * pixel;
  const dashes = DASHES[style]?.map((length) => length * pixel);
  return { line, dashes, halo: 4.5 * pixel, arrow: (ARROWHEAD * pixel) / arrowheadAt(line) };
}

/** A curve passes beside the boxes of a column. Its control point must lie outside both ends, or it is not drawn. */
function bendOf({ from, to, kind, onCycle, mark }: MapEdge): number {
  if (from === to) return from.height * 1.2;
  const [across, down] = [Math.abs(from.x - to.x), Math.abs(from.y - to.y)];
  const isInOneRow = down < from.height / 2;
  const isToNextRow = !isInOneRow && down < NEXT_ROW;
  // The others may have a twin that runs beside them, or the other way.
  const isAlone = (kind === 'implicit' || kind === 'unknown') && !onCycle && !mark;
  if (isToNextRow && isAlone) return 0;
  const isInOneColumn = !isToNextRow && across < from.width * (onCycle ? 0.75 : 0.25);
  const least = isInOneColumn ? from.width + across : isInOneRow ? from.height * 1.5 : 0;
  return BENDS[kind] * distance(from, to) + Math.sign(BENDS[kind]) * least;
}

function edgeElement(edge: MapEdge, emphasis: Emphasis, pixel: number): ElementDefinition {
  const { from, to, kind, onCycle } = edge;
  const style = lineStyleOf(edge);
  const ends = { source: `node ${from.id}`, target: `node ${to.id}` };
  const bend = bendOf(edge);
  const id = `edge ${from.id}\n${to.id}\n${kind}`;
  return {
    group: 'edges',
    data: { id, ...ends, path: [from.id, to.id], kind, bend, ...lineData(style, LINE_WIDTHS[emphasis], pixel) },
    classes: classesOf(
      style,
      !bend && 'straight',
      DASHES[style] && 'dashed',
      emphasis,
      emphasis === 'chosen' && 'lit',
      onCycle && 'on-cycle',
    ),
  };
}

function bundleElements({ from, to, kind, count }: MapBundle, pixel: number): ElementDefinition[] {
  const hubs = [from, to].map((frame) => shape(`hub ${frame.id}`, { ...centreOf(frame), width: 1, height: 1 }, 'end'));
  const ends = { source: `hub ${from.id}`, target: `hub ${to.id}` };
  const width = Math.min(2, 1 + Math.log10(count) / 2);
  const data = {
    id: `bundle ${from.id}\n${to.id}`,
    ...ends,
    bend: distance(from, to) * 0.2,
    ...lineData(kind, width, pixel),
  };
  return [...hubs, { group: 'edges', data, classes: classesOf('bundle', kind, DASHES[kind] && 'dashed') }];
}

/** By id, with every edge after its ends. Lines keep their width on the screen as the map shrinks. */
export function elementsOf(detail: Detail, zoom: number, chosen: ReadonlySet<string>): Map<string, ElementDefinition> {
  const pixel = Math.max(1, 1 / zoom);
  const named = new Set(detail.boxes);
  const ends = [...detail.edges.keys()].flatMap(({ from, to }) => [from, to]).filter((end) => !named.has(end));
  const elements = [
    ...detail.frames.map((frame) => frameElement(frame, pixel, chosen.has(frame.id))),
    ...detail.titles.map((title) => titleElement(title, pixel)),
    ...detail.boxes.flatMap((node) => boxElements(node, chosen.has(node.id))),
    ...ends.map((end) => shape(`node ${end.id}`, end, 'end')),
    ...[...detail.edges].map(([edge, emphasis]) => edgeElement(edge, emphasis, pixel)),
    ...detail.bundles.flatMap((bundle) => bundleElements(bundle, pixel)),
  ];
  return new Map(elements.map((element) => [element.data.id ?? '', element]));
}
