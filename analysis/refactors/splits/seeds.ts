// Where to look for a cut.
import type { Declaration } from '../../../parser/index.js';
import { closureOf, isManaged } from '../../editing/index.js';
import type { Ties } from '../move/root/index.js';
import type { Seed } from './cuts.js';
import { weightOf, type Part } from './parts.js';
import type { Theme } from './themes.js';

const MOST_ANCHORS = 8;
/** A layer of this share of the root is as good as any. */
const BEST_SHARE = 0.4;

type Links = Ties['uses'];

/** About how much weight each declaration takes along `links`. The true amounts would take quadratic time. */
function weightsBehind(parts: readonly Part[], { uses }: Ties, links: Links, back: Links): Map<Declaration, number> {
  const weights = new Map(parts.map(({ unit, weight }) => [unit, weight]));
  const open = new Map([...uses.keys()].map((unit) => [unit, links.get(unit)?.length ?? 0]));
  const ready = [...uses.keys()].filter((unit) => !open.get(unit));
  for (const unit of ready) {
    const others = back.get(unit) ?? [];
    for (const other of others) {
      weights.set(other, (weights.get(other) ?? 0) + (weights.get(unit) ?? 0) / others.length);
      open.set(other, (open.get(other) ?? 0) - 1);
      if (!open.get(other)) ready.push(other);
    }
  }
  return weights;
}

/** The blocks that take about a layer's worth along. */
function anchorsOf(parts: readonly Part[], ties: Ties, leaving: Seed['leaving']): Seed[] {
  const [links, back] = leaving === 'upper' ? [ties.usedBy, ties.uses] : [ties.uses, ties.usedBy];
  const weights = weightsBehind(parts, ties, links, back);
  const best = BEST_SHARE * weightOf(parts);
  const distance = ({ unit }: Part): number => Math.abs((weights.get(unit) ?? 0) - best);
  const nearest = parts.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_ANCHORS);
  return nearest.map((part) => ({ parts: new Set([part]), leaving, isAnchor: true }));
}

/** The groups of parts of which none needs another, weightiest first. */
function islandsOf(parts: readonly Part[], { uses, usedBy }: Ties): Part[][] {
  const byUnit = new Map(parts.map((part) => [part.unit, part]));
  // A variable that two groups share ties nothing together.
  const tying = closureOf(byUnit.keys(), (unit) => usedBy.get(unit) ?? []);
  const next = (unit: Declaration): Declaration[] =>
    [...(uses.get(unit) ?? []), ...(usedBy.get(unit) ?? [])].filter((other) => tying.has(other));
  const seen = new Set<Declaration>();
  const islands: Part[][] = [];
  for (const { unit } of parts) {
    if (seen.has(unit)) continue;
    const units = [...closureOf([unit], next)].filter(isManaged);
    for (const each of units) seen.add(each);
    islands.push(units.flatMap((each) => byUnit.get(each) ?? []));
  }
  return islands.sort((a, b) => weightOf(b) - weightOf(a));
}

export function seedsOf(parts: readonly Part[], ties: Ties, themes: readonly Theme[]): Seed[] {
  const islands = islandsOf(parts, ties).slice(0, MOST_ANCHORS);
  const groups = [...themes.map((theme) => theme.parts), ...islands.map((island) => new Set(island))];
  return (['lower', 'upper'] as const).flatMap((leaving) => [
    ...groups.map((group) => ({ parts: group, leaving, isAnchor: false })),
    ...anchorsOf(parts, ties, leaving),
  ]);
}
