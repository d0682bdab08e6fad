import { addToGroup, remembered } from '../../../parser/index.js';
import { assignLayers, type Piece } from './layers.js';
import { placeSlots, type Slot } from './slots.js';

// Lays out what one frame holds. Coordinates are along a layer (`at`) and down the layers (`down`), whatever the direction.

export interface Spot {
  readonly at: number;
  readonly down: number;
}

/** An edge's way through one frame, always downwards. */
export interface Tie {
  readonly edge: string;
  /** Ties in one lane run together. They all have the same end, so nothing is lost by it. */
  readonly lane: string;
  /** A piece's id. Undefined where the edge comes in through the frame's top, or leaves through its bottom. */
  readonly upper: string | undefined;
  readonly lower: string | undefined;
  /** Room for its label. */
  readonly label: Omit<Piece, 'id'> | undefined;
}

export interface Level {
  readonly breadth: number;
  readonly depth: number;
  /** The corner of each piece. */
  readonly corners: ReadonlyMap<string, Spot>;
  /** By edge id. */
  readonly ways: ReadonlyMap<string, readonly Spot[]>;
  readonly labels: ReadonlyMap<string, Spot>;
}

export interface Room {
  /** The widest that a layer's pieces may get. */
  readonly limit: number;
  /** How far the picture may spread to straighten its edges. */
  readonly roomy: number;
  readonly air: number;
}

/** Where an edge crosses a piece that is a frame, from that piece's corner. Undefined for a box. */
export type PortOf = (piece: string, edge: string, side: 'top' | 'bottom') => number | undefined;

const LAYER_GAP = 26;
const LABEL_GAP = 16;
/** An edge runs straight for this long before an arrowhead. */
const STUB = 6;
const PORT_GAP = 13;

interface Threaded {
  readonly tie: Tie;
  readonly slots: readonly Slot[];
}

/** Gives each tie a slot in every layer that it passes. The first and the last layer are the frame's borders. */
function thread(
  pieces: readonly Piece[],
  ties: readonly Tie[],
  limit: number,
  portOf: PortOf,
): { layers: Slot[][]; threads: Threaded[] } {
  const pairs = ties.flatMap(({ upper, lower }) =>
    upper !== undefined && lower !== undefined ? [[upper, lower] as const] : [],
  );
  const assigned = assignLayers(pieces, pairs, limit);
  const stride = ties.some(({ label }) => label) ? 2 : 1;
  const last = Math.max(0, ...assigned.values()) * stride + 2;
  const layers = Array.from({ length: last + 1 }, (): Slot[] => []);
  const addSlot = (layer: number, piece?: Piece): Slot => {
    const slot = { piece, layer, breadth: piece?.breadth ?? 0, depth: piece?.depth ?? 0, at: 0, ups: [], downs: [] };
    layers[layer]?.push(slot);
    return slot;
  };
  const ofPiece = new Map(
    pieces.map((piece) => [piece.id, addSlot((assigned.get(piece.id) ?? 0) * stride + 1, piece)]),
  );
  const lanes = new Map<string, Slot>();

  const threads = ties.map((tie) => {
    const [top, bottom] = [tie.upper, tie.lower].map((id) => (id === undefined ? undefined : ofPiece.get(id)));
    const slots = top ? [top] : [];
    for (let layer = (top?.layer ?? -1) + 1; layer < (bottom?.layer ?? last + 1); layer++)
      slots.push(remembered(lanes, `${layer} ${tie.lane}`, () => addSlot(layer)));
    if (bottom) slots.push(bottom);
    if (tie.label && slots[1]) Object.assign(slots[1], tie.label);

    const offset = ({ piece, breadth }: Slot, side: 'top' | 'bottom'): number =>
      ((piece && portOf(piece.id, tie.edge, side)) ?? breadth / 2) - breadth / 2;
    slots.forEach((lower, i) => {
      const upper = slots[i - 1];
      if (!upper || (!upper.piece && upper.downs.some(({ other }) => other === lower))) return;
      const shift = offset(lower, 'top') - offset(upper, 'bottom');
      upper.downs.push({ other: lower, shift });
      lower.ups.push({ other: upper, shift: -shift });
    });
    return { tie, slots };
  });
  return { layers, threads };
}

/** Spreads the lanes that meet one side of a box, in the order in which they come. By side, piece and lane. */
function spreadPorts(threads: readonly Threaded[]): Map<string, number> {
  const sides = new Map<string, { readonly slot: Slot; readonly lane: string; readonly towards: number }[]>();
  for (const { tie, slots } of threads) {
    for (const [side, slot, next] of [
      ['bottom', slots[0], slots[1]],
      ['top', slots.at(-1), slots.at(-2)],
    ] as const)
      if (slot?.piece && next)
        addToGroup(sides, `${side} ${slot.piece.id}`, { slot, lane: tie.lane, towards: next.at });
  }
  const ports = new Map<string, number>();
  for (const [key, ends] of sides) {
    const lanes = [...new Set(ends.sort((a, b) => a.towards - b.towards).map(({ lane }) => lane))];
    const { at = 0, breadth = 0 } = ends[0]?.slot ?? {};
    const gap = Math.min(PORT_GAP, (breadth - 16) / lanes.length);
    lanes.forEach((lane, i) => ports.set(`${key} ${lane}`, at + (i - (lanes.length - 1) / 2) * gap));
  }
  return ports;
}

/** Where each layer starts and ends. A gap grows with how far its edges go sideways, so that they do not lie flat. */
function bandsOf(
  layers: readonly (readonly Slot[])[],
  hasLabels: boolean,
  air: number,
): { start: number; end: number }[] {
  let end = 0;
  return layers.map((layer, i) => {
    const runs = layer.flatMap((slot) => slot.ups.map(({ other, shift }) => Math.abs(other.at + shift - slot.at)));
    const longest = runs.reduce((most, run) => Math.max(most, run), 0);
    const isAtBorder = i === 1 || i === layers.length - 1;
    const gap = (isAtBorder ? LABEL_GAP : air * (hasLabels ? LABEL_GAP : LAYER_GAP)) + Math.min(40, longest / 16);
    const start = end + (i === 0 || (isAtBorder && !runs.length) ? 0 : gap);
    end = start + layer.reduce((most, { depth }) => Math.max(most, depth), 0);
    return { start, end };
  });
}

/** Edges turn only between layers, and pass a layer in a slot of their own, so none runs behind a piece. */
export function layOutLevel(
  pieces: readonly Piece[],
  ties: readonly Tie[],
  { limit, roomy, air }: Room,
  portOf: PortOf,
): Level {
  const { layers, threads } = thread(pieces, ties, limit, portOf);
  const breadth = placeSlots(layers, roomy, air);
  const bands = bandsOf(
    layers,
    ties.some(({ label }) => label),
    air,
  );
  const bandOf = ({ layer }: Slot): { start: number; end: number } => bands[layer] ?? { start: 0, end: 0 };
  const topOf = (slot: Slot): number => (bandOf(slot).start + bandOf(slot).end - slot.depth) / 2;
  const ports = spreadPorts(threads);

  const spotsIn = (slot: Slot, { edge, lane }: Tie, isFirst: boolean): Spot[] => {
    const { start, end } = bandOf(slot);
    const side = isFirst ? 'bottom' : 'top';
    const inFrame = slot.piece && portOf(slot.piece.id, edge, side);
    const at =
      inFrame === undefined
        ? ((slot.piece && ports.get(`${side} ${slot.piece.id} ${lane}`)) ?? slot.at)
        : slot.at - slot.breadth / 2 + inFrame;
    const downs = !slot.piece
      ? [start, end]
      : isFirst
        ? [topOf(slot) + slot.depth, end + 2]
        : [start - STUB, topOf(slot)];
    return downs.map((down) => ({ at, down }));
  };
  const labelled = threads.flatMap(({ tie, slots: [, slot] }) =>
    tie.label && slot ? [[tie.edge, { at: slot.at, down: topOf(slot) + slot.depth / 2 }] as const] : [],
  );
  return {
    breadth,
    depth: bands.at(-1)?.end ?? 0,
    corners: new Map(
      layers
        .flat()
        .flatMap((slot) =>
          slot.piece ? [[slot.piece.id, { at: slot.at - slot.breadth / 2, down: topOf(slot) }]] : [],
        ),
    ),
    ways: new Map(threads.map(({ tie, slots }) => [tie.edge, slots.flatMap((slot, i) => spotsIn(slot, tie, i === 0))])),
    labels: new Map(labelled),
  };
}
