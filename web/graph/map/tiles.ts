// Every node as a plain rectangle, on a canvas below Cytoscape's. A node that has a box lies under it.
import { lookOf, STATES } from '../../../analysis/index.js';
import type { GraphMap, MapNode, Rect } from '../../../analysis/view/map/index.js';
import { addToGroup } from '../../../parser/index.js';
import { centreOf, grown, overlap, type Sight } from './geometry.js';
import type { Palette } from './palette.js';

/** In pixels on the screen. */
const LEAST_LIT = { width: 6, height: 4 };
const HALO = { wide: 9, narrow: 3 };
/** More wide halos than this would merge into a cloud. */
const FEW = 40;

/** Each is painted over those before it. */
const LIGHTS = ['accent', 'good', 'caution', 'bad'] as const;

type Light = (typeof LIGHTS)[number];

/** Cycles, changes, deferred reads and the answer stand out. A read at plan does not. */
export function lightOf(node: MapNode): Light | undefined {
  const { tone } = lookOf(node);
  const isNotable = node.onCycle || !!node.mark || (!!node.state && STATES[node.state].isNotable);
  if (isNotable && tone !== 'plain') return tone;
  return node.isAnswer ? 'accent' : undefined;
}

function atLeast(rect: Rect, zoom: number): Rect {
  const width = Math.max(rect.width, LEAST_LIT.width / zoom);
  const height = Math.max(rect.height, LEAST_LIT.height / zoom);
  const { x, y } = centreOf(rect);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function fill(context: CanvasRenderingContext2D, rects: readonly Rect[], colour: string, opacity: number): void {
  context.fillStyle = colour;
  context.globalAlpha = opacity;
  for (const { x, y, width, height } of rects) context.fillRect(x, y, width, height);
}

function halo(context: CanvasRenderingContext2D, rects: readonly Rect[], colour: string, margin: number): void {
  context.fillStyle = colour;
  context.globalAlpha = 0.25;
  for (const rect of rects) {
    const { x, y, width, height } = grown(rect, margin);
    context.beginPath();
    context.roundRect(x, y, width, height, margin + 6);
    context.fill();
  }
}

/** `context` is set to the map's units. */
export function paintTiles(
  context: CanvasRenderingContext2D,
  map: GraphMap,
  { area, zoom }: Sight,
  chosen: ReadonlySet<string>,
  palette: Palette,
): void {
  const nodes = map.nodes.filter((node) => overlap(node, area));
  // A tile's corners must not show beside a rounded box.
  const inset = zoom > 0.3 ? -4.5 : 0;
  const tileOf = (node: MapNode): Rect => atLeast(grown(node, inset), zoom);
  const plain = nodes.map((node) => ({ ...grown(node, inset), isObject: node.isObject }));
  const strength = map.answer ? 0.65 : 1;
  fill(
    context,
    plain.filter(({ isObject }) => !isObject),
    palette['line-strong'],
    0.45 * strength,
  );
  fill(
    context,
    plain.filter(({ isObject }) => isObject),
    palette['edge-neutral'],
    0.8 * strength,
  );

  const lit = new Map<Light | undefined, MapNode[]>();
  for (const node of nodes) addToGroup(lit, lightOf(node), node);
  const answerSize = map.nodes.filter(({ isAnswer }) => isAnswer).length;
  const answerMargin = Math.max(10, (answerSize <= FEW ? HALO.wide : HALO.narrow) / zoom);
  for (const light of LIGHTS) {
    const members = lit.get(light) ?? [];
    const answer = members.filter(({ isAnswer, mark }) => isAnswer || mark);
    if (answer.length <= FEW * FEW) halo(context, answer.map(tileOf), palette[light], answerMargin);
    fill(context, members.map(tileOf), palette[light], 1);
  }

  const selected = nodes.filter(({ id }) => chosen.has(id)).map(tileOf);
  if (selected.length <= FEW) halo(context, selected, palette.accent, HALO.wide / zoom);
  fill(context, selected, palette.accent, 1);
}
