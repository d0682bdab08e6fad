import { addNode, addToGroup, connect, createGraph, strongComponents } from '../../parser/index.js';
import type { Arrow } from './edges.js';

/** Up to this many edges between objects, all that the user wrote are drawn. */
const MOST_UNREDUCED = 30;
/** An overview keeps about this many edges for each box, and a small one more. */
const EDGES_PER_BOX = 1.3;
const FEW_BUNDLES = 14;
/** Beyond this, looking for another way for each edge takes too long. */
const MOST_THINNED = 1500;
/** A knot with more edges than this, and several for each box, is shown by its shortest loop. */
const MOST_IN_KNOT = 200;

/** Whether a longer way joins the ends of an edge. Inside a strong component none counts as implied. */
function impliedTest(arrows: readonly Arrow[]): (arrow: Arrow) => boolean {
  const graph = createGraph();
  for (const { from, to } of arrows)
    connect(graph, addNode(graph, from, 'other', ''), addNode(graph, to, 'other', ''), 'unknown');
  const places = new Map<string, { bit: bigint; below: bigint; indirect: bigint }>();
  strongComponents(graph.nodes).forEach((component, i) => {
    const place = { bit: 1n << BigInt(i), below: 0n, indirect: 0n };
    for (const next of component.flatMap(({ needs }) => needs.flatMap(({ to }) => places.get(to.id) ?? []))) {
      place.indirect |= next.below;
      place.below |= next.below | next.bit;
    }
    for (const { id } of component) places.set(id, place);
  });
  return ({ from, to }) => ((places.get(from)?.indirect ?? 0n) & (places.get(to)?.bit ?? 0n)) !== 0n;
}

/**
 * Drops the lightest edges between groups for which another way remains, down to `most`. Groups often need each other
 * both ways without any cycle, so the test for implied edges would keep nearly all.
 */
function thinned(arrows: readonly Arrow[], most: number, isNeeded: (arrow: Arrow) => boolean): Arrow[] {
  const kept = new Set(arrows);
  const leaving = new Map<string, Arrow[]>();
  for (const arrow of arrows) addToGroup(leaving, arrow.from, arrow);
  const hasOtherWay = (arrow: Arrow): boolean => {
    const seen = new Set([arrow.from]);
    for (const id of seen)
      for (const next of leaving.get(id) ?? []) if (next !== arrow && kept.has(next)) seen.add(next.to);
    return seen.has(arrow.to);
  };
  const bundles = arrows.filter((arrow) => arrow.bundle && !isNeeded(arrow));
  for (const arrow of bundles.sort((a, b) => (a.bundle?.count ?? 0) - (b.bundle?.count ?? 0)))
    if (kept.size > most && hasOtherWay(arrow)) kept.delete(arrow);
  return [...kept];
}

/** The arrows worth drawing. Each that is left out has its ends joined by a longer way. */
export function withoutImplied(arrows: readonly Arrow[], boxes: number, isNeeded: (arrow: Arrow) => boolean): Arrow[] {
  const isImplied = impliedTest(arrows);
  const isCrowded = arrows.length > MOST_UNREDUCED;
  const knotted = arrows.filter(({ onCycle }) => onCycle).length;
  const isDenseKnot = knotted > MOST_IN_KNOT && knotted > 5 * boxes;
  const isWritten = ({ steps }: Arrow): boolean =>
    steps.every(({ kind, to }) => kind !== 'structure' && kind !== 'state' && to.kind !== 'provider');
  // A `depends_on` is worth seeing, but Terragrunt units often list every unit that they also read from.
  const isBetweenRoots = arrows[0]?.steps[0]?.from.kind === 'root';
  const read = new Set(arrows.filter(({ kind }) => kind === 'implicit').map(({ from, to }) => `${from}\n${to}`));
  const canThin = arrows.length <= MOST_THINNED;
  const kept = arrows.filter((arrow) => {
    if (isNeeded(arrow)) return true;
    if (arrow.onCycle) return !isDenseKnot;
    if (arrow.bundle && canThin) return true;
    if (isBetweenRoots && isCrowded)
      return !isImplied(arrow) && !(arrow.kind === 'explicit' && read.has(`${arrow.from}\n${arrow.to}`));
    return !isImplied(arrow) || (isWritten(arrow) && (arrow.kind === 'explicit' || !isCrowded));
  });
  if (!canThin) return kept;
  return thinned(kept, Math.max(FEW_BUNDLES, EDGES_PER_BOX * boxes), (arrow) => arrow.onCycle || isNeeded(arrow));
}
