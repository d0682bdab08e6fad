import { PIECE_GAP, type Piece } from './layers.js';

/** A place in a layer: for a piece, or for edges that pass by. */
export interface Slot {
  readonly piece: Piece | undefined;
  readonly layer: number;
  breadth: number;
  depth: number;
  /** Its centre along the layer. */
  at: number;
  /** Extra room on each side, where the pane has some to spare. */
  margin?: number;
  readonly ups: Pull[];
  readonly downs: Pull[];
}

/** An edge to a slot in the next layer. `shift` is how far from that one's centre this one's should be. */
export interface Pull {
  readonly other: Slot;
  readonly shift: number;
}

const LANE_GAP = 7;
const SWEEPS = 12;
const RELAXATIONS = 24;
/** Past this many slots, fewer rounds are made. */
const MANY_SLOTS = 3000;

const gapBetween = (a: Slot, b: Slot): number =>
  a.piece && b.piece ? PIECE_GAP : a.piece || b.piece ? LANE_GAP + 2 : LANE_GAP;

/** The least distance of each slot's centre from the start of its layer. */
function packed(layer: readonly Slot[]): number[] {
  let end = 0;
  return layer.map((slot, i) => {
    const before = layer[i - 1];
    end += (before ? gapBetween(before, slot) + (before.margin ?? 0) + (slot.margin ?? 0) : 0) + slot.breadth;
    return end - slot.breadth / 2;
  });
}

const breadthOf = (layer: readonly Slot[]): number => (packed(layer).at(-1) ?? 0) + (layer.at(-1)?.breadth ?? 0) / 2;

function centre(layer: readonly Slot[]): void {
  const [places, half] = [packed(layer), breadthOf(layer) / 2];
  layer.forEach((slot, i) => (slot.at = (places[i] ?? 0) - half));
}

const wishOf = (slot: Slot, pulls: readonly Pull[]): number =>
  pulls.length ? pulls.reduce((sum, { other, shift }) => sum + other.at + shift, 0) / pulls.length : slot.at;

function crossings(left: Slot, right: Slot): number {
  let count = 0;
  for (const side of ['ups', 'downs'] as const)
    for (const a of left[side])
      for (const b of right[side]) count += Number(a.other.at + a.shift > b.other.at + b.shift);
  return count;
}

/** Swaps neighbours wherever that takes away a crossing. */
function untwist(layer: Slot[]): void {
  for (let i = 1; i < layer.length; i++) {
    const [left, right] = [layer[i - 1], layer[i]];
    if (left && right && crossings(right, left) < crossings(left, right)) layer.splice(i - 1, 2, right, left);
  }
  centre(layer);
}

function countCrossings(layers: readonly (readonly Slot[])[]): number {
  let count = 0;
  for (const layer of layers)
    layer.forEach((left, i) => layer.slice(i + 1).forEach((right) => (count += crossings(left, right))));
  return count;
}

/** Sorts each layer by where its neighbours are, up and down in turn, and keeps the best order that it has met. */
function order(layers: Slot[][], isBig: boolean): Slot[][] {
  let best = { layers, count: Infinity };
  layers.forEach(centre);
  for (let sweep = 0; sweep < (isBig ? 3 : SWEEPS); sweep++) {
    const side = sweep % 2 ? 'downs' : 'ups';
    for (const layer of side === 'ups' ? layers : layers.toReversed()) {
      const wishes = new Map(layer.map((slot) => [slot, wishOf(slot, slot[side])]));
      centre(layer.sort((a, b) => (wishes.get(a) ?? 0) - (wishes.get(b) ?? 0)));
    }
    if (isBig) continue;
    for (let pass = 0; pass < 3; pass++) layers.forEach(untwist);
    const count = countCrossings(layers);
    if (count < best.count) best = { layers: layers.map((layer) => [...layer]), count };
  }
  return best.layers;
}

/** Moves a layer's slots as near their wishes as their order allows, by pooling those that would collide. */
function relax(layer: readonly Slot[], room: number): void {
  const least = packed(layer);
  const slack = room - breadthOf(layer);
  const pools: { sum: number; weight: number; size: number }[] = [];
  layer.forEach((slot, i) => {
    const pulls = [...slot.ups, ...slot.downs];
    // A passing edge pulls harder, which keeps it straight.
    const weight = slot.piece ? pulls.length + 0.01 : 3;
    const pool = { sum: (wishOf(slot, pulls) - (least[i] ?? 0)) * weight, weight, size: 1 };
    for (let last = pools.at(-1); last && last.sum / last.weight > pool.sum / pool.weight; last = pools.at(-1)) {
      pools.pop();
      Object.assign(pool, { sum: pool.sum + last.sum, weight: pool.weight + last.weight, size: pool.size + last.size });
    }
    pools.push(pool);
  });
  const shifts = pools.flatMap(({ sum, weight, size }) =>
    new Array<number>(size).fill(Math.max(0, Math.min(slack, sum / weight))),
  );
  layer.forEach((slot, i) => (slot.at = (least[i] ?? 0) + (shifts[i] ?? 0)));
}

/** Gives each slot its place, from 0. A picture that is narrower than `roomy` may spread up to it. Returns the breadth. */
export function placeSlots(unordered: Slot[][], roomy: number, air: number): number {
  const slots = unordered.flat();
  for (const slot of slots) slot.margin = (air - 1) * (slot.piece ? PIECE_GAP : LANE_GAP) * 0.6;
  const isBig = slots.length > MANY_SLOTS || unordered.some(({ length }) => length > 80);
  const layers = order(unordered, isBig);
  const widest = Math.max(0, ...layers.map(breadthOf));
  const room = Math.max(widest, Math.min(roomy, widest * 1.3));
  layers.forEach(centre);
  for (const slot of slots) slot.at += room / 2;
  for (let round = 0; round < (isBig ? 6 : RELAXATIONS); round++)
    for (const layer of round % 2 ? layers.toReversed() : layers) relax(layer, room);

  const start = slots.reduce((least, { at, breadth }) => Math.min(least, at - breadth / 2), Infinity);
  for (const slot of slots) slot.at -= start;
  return slots.reduce((most, { at, breadth }) => Math.max(most, at + breadth / 2), 0);
}
