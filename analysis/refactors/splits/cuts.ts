// The cheapest cut around some blocks. On the source's side of the network is the upper layer.
import { remembered, stepKey, type Declaration } from '../../../parser/index.js';
import { attributeStep, isManaged, referencesOfUnit } from '../../editing/index.js';
import type { Ties } from '../move/root/index.js';
import { addArc, addVertex, createNetwork, minCut, SINK, SOURCE, type Network } from './min-cut.js';
import { keyOf, type Part } from './parts.js';
import type { Split } from './split.js';
import type { UnwrittenWait } from './unwritten.js';

/** What a cut pays for each. */
const PRICE = {
  value: 100,
  /** Two blocks that follow each other in a file are parted. */
  neighbours: 30,
  /** A resource of the theme stays behind. */
  leftBehind: 110,
  /** The one block that a cut is to be made around stays behind. */
  anchor: 1e9,
};

/** For a resource that comes along and is not of the theme. At the low price, all of a small root would. */
const PRICES_OF_OTHERS = [14, 60];

export interface Seed {
  readonly parts: ReadonlySet<Part>;
  readonly leaving: Split['leaving'];
  readonly isAnchor: boolean;
}

export interface Cut {
  readonly leaving: Split['leaving'];
  /** Those that leave. */
  readonly parts: readonly Part[];
  /** About how many values cross. A name that is written out on both sides is one. */
  readonly values: number;
  /** How many waits cross that nobody wrote. */
  readonly unwritten: number;
}

interface Model {
  readonly network: Network;
  /** A resource or module call is in the upper layer. Of anything else, that layer has a copy. */
  readonly inUpper: (unit: Declaration) => number;
  /** Each value, with the vertex that says that the upper layer reads it. */
  readonly values: Map<string, { readonly vertex: number; readonly owner: Declaration }>;
}

function addValues(
  { network, inUpper, values }: Model,
  { module, uses }: Ties,
  unwritten: readonly UnwrittenWait[],
): void {
  const addRead = (holder: Declaration, owner: Declaration, attribute: string | number): void => {
    const { vertex } = remembered(values, `${owner.address} ${attribute}`, () => ({
      vertex: addVertex(network),
      owner,
    }));
    addArc(network, inUpper(holder), vertex, Infinity);
  };
  for (const holder of uses.keys()) {
    for (const reference of referencesOfUnit(module, holder)) {
      const owner = module.declarations.get(reference.target);
      if (!owner || !isManaged(owner) || reference.role === 'depends_on') continue;
      addRead(holder, owner, stepKey(attributeStep(reference)) ?? '');
    }
  }
  for (const { waiter, target } of unwritten) {
    addRead(waiter, target, 'name');
    addArc(network, inUpper(target), inUpper(waiter), Infinity);
  }
  for (const { vertex, owner } of values.values()) addArc(network, vertex, inUpper(owner), PRICE.value);
}

/** Whatever needs the upper layer is in it, and brings a copy of what it uses. */
function addOrder({ network, inUpper }: Model, { uses, triggers }: Ties): void {
  const vertices = new Map<Declaration, number>();
  const needsUpper = (unit: Declaration): number =>
    isManaged(unit) ? inUpper(unit) : remembered(vertices, unit, () => addVertex(network));
  for (const [unit, used] of uses) {
    if (!isManaged(unit)) addArc(network, needsUpper(unit), inUpper(unit), Infinity);
    for (const other of used) {
      addArc(network, needsUpper(other), needsUpper(unit), Infinity);
      if (!isManaged(other)) addArc(network, inUpper(unit), inUpper(other), Infinity);
    }
    for (const other of triggers.get(unit) ?? []) addArc(network, inUpper(unit), inUpper(other), Infinity);
  }
}

function addNeighbours({ network, inUpper }: Model, parts: readonly Part[]): void {
  parts.forEach(({ unit }, i) => {
    const previous = parts[i - 1]?.unit;
    if (previous?.span.file !== unit.span.file) return;
    addArc(network, inUpper(previous), inUpper(unit), PRICE.neighbours);
    addArc(network, inUpper(unit), inUpper(previous), PRICE.neighbours);
  });
}

/** What it costs for a part to leave, and to stay. */
function pricesOf(part: Part, { parts, isAnchor }: Seed, ofOthers: number): [number, number] {
  if (part.mustStay) return [Infinity, 0];
  if (!parts.has(part)) return [ofOthers * part.weight, 0];
  return [0, isAnchor ? PRICE.anchor : PRICE.leftBehind * part.weight];
}

/** The same cut, with the other layer leaving, if that can. */
function reversed(cut: Cut, all: readonly Part[]): Cut[] {
  const going = new Set(cut.parts);
  const others = all.filter((part) => !going.has(part));
  if (others.some(({ mustStay }) => mustStay)) return [];
  return [{ ...cut, leaving: cut.leaving === 'upper' ? 'lower' : 'upper', parts: others }];
}

/** Each cut comes once. */
export function cutsAround(
  seeds: readonly Seed[],
  ties: Ties,
  unwritten: readonly UnwrittenWait[],
  parts: readonly Part[],
): Cut[] {
  const [network, vertices] = [createNetwork(), new Map<Declaration, number>()];
  const inUpper = (unit: Declaration): number => remembered(vertices, unit, () => addVertex(network));
  const model: Model = { network, inUpper, values: new Map() };
  addValues(model, ties, unwritten);
  addOrder(model, ties);
  addNeighbours(model, parts);
  const ends = parts.map((part) => ({
    part,
    ifUpper: addArc(network, inUpper(part.unit), SINK, 0),
    ifLower: addArc(network, SOURCE, inUpper(part.unit), 0),
  }));

  const cutAround = (seed: Seed, ofOthers: number): Cut => {
    const upperLeaves = seed.leaving === 'upper';
    const prices = ends.flatMap(({ part, ifUpper, ifLower }) => {
      const [leaving, staying] = pricesOf(part, seed, ofOthers);
      return [[ifUpper, upperLeaves ? leaving : staying] as const, [ifLower, upperLeaves ? staying : leaving] as const];
    });
    const isUpper = minCut(network, prices);
    const crossing = [...model.values.values()].filter(
      ({ vertex, owner }) => isUpper(vertex) && !isUpper(inUpper(owner)),
    );
    const leaving = parts.filter(({ unit }) => isUpper(inUpper(unit)) === upperLeaves);
    const parted = unwritten.filter(({ waiter, target }) => isUpper(inUpper(waiter)) && !isUpper(inUpper(target)));
    return { leaving: seed.leaving, parts: leaving, values: crossing.length, unwritten: parted.length };
  };
  const cuts = seeds.flatMap((seed) => PRICES_OF_OTHERS.map((price) => cutAround(seed, price)));
  const bothWays = cuts.flatMap((cut) => [cut, ...reversed(cut, parts)]);
  return [...new Map(bothWays.map((cut) => [keyOf(cut.parts), cut])).values()];
}
