// Every node as a plain rectangle, on canvases below and above Cytoscape's. Contexts are set to the map's units.
import { lookOf, STATES } from '../../../analysis/index.js';
import type { GraphMap, MapFrame, MapNode, Rect } from '../../../analysis/view/map/index.js';
import { addToGroup } from '../../../parser/index.js';
import { centreOf, grown } from '../../../picture/index.js';
import { overlap, type Sight } from './geometry.js';
import type { Palette } from './palette.js';

/** In pixels on the screen. */
const LEAST_LIT = { width: 5, height: 3.5 };
const LEAST_OUTLINED = 8;
const HALO = { wide: 9, narrow: 2.5 };
/** More wide halos than this would merge into a cloud, and more narrow ones take too long. */
const MOST_HALOS = { ringed: 8, wide: 40, narrow: 800 };
/** From this zoom on, tiles are smaller than their nodes, so that no corner shows beside a rounded box. */
const INSET = { zoom: 0.3, by: 4.5 };

/** Each is painted over those before it. The colour of text that warns is too dark to stand out as a speck. */
const LIGHTS = { accent: 'accent', good: 'good', caution: 'edge-explicit', bad: 'bad' } as const;

type Light = keyof typeof LIGHTS;

/** Whether a simulation adds, removes or moves it. */
export const isChanged = ({ mark, state }: MapNode): boolean => !!mark || state === 'moved' || state === 'moved-out';

/** Cycles, changes, deferred reads and the answer stand out. A read at plan does not. */
function lightOf(node: MapNode): Light | undefined {
  const isNotable = node.onCycle || !!node.mark || (!!node.state && STATES[node.state].isNotable);
  const tone = isNotable ? lookOf(node).tone : 'plain';
  if (tone !== 'plain') return tone;
  return node.isAnswer ? 'accent' : undefined;
}

const tileOf = (node: MapNode, zoom: number): Rect => (zoom > INSET.zoom ? grown(node, -INSET.by) : node);

function litTileOf(node: MapNode, zoom: number): Rect {
  const tile = tileOf(node, zoom);
  const width = Math.max(tile.width, LEAST_LIT.width / zoom);
  const height = Math.max(tile.height, LEAST_LIT.height / zoom);
  const { x, y } = centreOf(tile);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function fill(context: CanvasRenderingContext2D, rects: readonly Rect[], colour: string): void {
  context.fillStyle = colour;
  for (const { x, y, width, height } of rects) context.fillRect(x, y, width, height);
}

function fillRounded(context: CanvasRenderingContext2D, rects: readonly Rect[], colour: string, radius: number): void {
  context.fillStyle = colour;
  context.beginPath();
  for (const { x, y, width, height } of rects) context.roundRect(x, y, width, height, radius);
  context.fill();
}

export function paintTiles(context: CanvasRenderingContext2D, map: GraphMap, sight: Sight, palette: Palette): void {
  const { area, zoom } = sight;
  const outermost = map.frames.filter((frame) => !frame.parent && overlap(frame, area));
  for (const frame of outermost) fillRounded(context, [frame], palette.surface, Math.max(10, 3 / zoom));
  const tiles = new Map<boolean, Rect[]>();
  for (const node of map.nodes) if (overlap(node, area)) addToGroup(tiles, node.isObject, tileOf(node, zoom));
  context.globalAlpha = 0.4;
  fill(context, tiles.get(false) ?? [], palette['line-strong']);
  context.globalAlpha = map.answer ? 0.75 : 1;
  fill(context, tiles.get(true) ?? [], palette['line-strong']);
  context.globalAlpha = 1;
}

/** For frames that are too small to be worth an element each. */
export function paintOutlines(
  context: CanvasRenderingContext2D,
  frames: readonly MapFrame[],
  { zoom }: Sight,
  chosen: ReadonlySet<string>,
  palette: Palette,
): void {
  for (const { id, kind, x, y, width, height } of frames) {
    const isChosen = chosen.has(id);
    if (!isChosen && width * zoom < LEAST_OUTLINED) continue;
    context.strokeStyle = isChosen ? palette.accent : palette[kind === 'module' ? 'line-strong' : 'line'];
    context.lineWidth = (isChosen ? 2 : 0.8) / zoom;
    context.strokeRect(x, y, width, height);
  }
}

/** What is lit keeps a size that shows however far out the camera is. The answer and the selection have halos too. */
export function paintLights(
  context: CanvasRenderingContext2D,
  map: GraphMap,
  { area, zoom }: Sight,
  chosen: ReadonlySet<string>,
  palette: Palette,
): void {
  const tilesOf = (nodes: readonly MapNode[]): Rect[] => nodes.map((node) => litTileOf(node, zoom));
  const halo = (nodes: readonly MapNode[], among: number, colour: string): void => {
    if (among > MOST_HALOS.narrow) return;
    const isWide = among <= MOST_HALOS.wide && zoom <= INSET.zoom;
    const margin = INSET.by * 2 + (isWide ? HALO.wide : HALO.narrow) / zoom;
    const halos = tilesOf(nodes).map((tile) => grown(tile, margin));
    context.globalAlpha = 0.22;
    fillRounded(context, halos, colour, margin);
    context.globalAlpha = 1;
    if (among > MOST_HALOS.ringed || zoom > INSET.zoom) return;
    context.strokeStyle = colour;
    context.lineWidth = 1 / zoom;
    context.stroke();
  };
  const hasHalo = (node: MapNode): boolean => node.isAnswer || isChanged(node);
  const haloCount = map.nodes.filter(hasHalo).length;
  const nodes = map.nodes.filter((node) => overlap(node, area));
  const lit = new Map<string | undefined, MapNode[]>();
  for (const node of nodes) addToGroup(lit, lightOf(node), node);
  for (const [light, colour] of Object.entries(LIGHTS)) {
    const members = lit.get(light) ?? [];
    halo(members.filter(hasHalo), haloCount, palette[colour]);
    fill(context, tilesOf(members), palette[colour]);
  }
  const selected = nodes.filter(({ id }) => chosen.has(id));
  halo(selected, chosen.size, palette.accent);
  fill(context, tilesOf(selected), palette.accent);
}
