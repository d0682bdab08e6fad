import { addToGroup } from '../../parser/index.js';
import type { Box, Link } from './sketch.js';

// A layered layout puts all that it can side by side, and so grows far wider than a pane. These ask for depth instead.

function neighboursOf(boxes: readonly Box[], links: readonly Link[]): Map<string, Set<string>> {
  const neighbours = new Map(boxes.map(({ id }) => [id, new Set<string>()]));
  for (const { from, to } of links) {
    neighbours.get(from)?.add(to);
    neighbours.get(to)?.add(from);
  }
  return neighbours;
}

/** A leaf has links one way only, and few of them. The leaves of one box take turns at lying 1 to `layers` away. */
function withLeavesSpread(links: readonly Link[], layers: number): Link[] {
  const [leaving, entering] = [new Map<string, Link[]>(), new Map<string, Link[]>()];
  for (const link of links) {
    addToGroup(leaving, link.from, link);
    addToGroup(entering, link.to, link);
  }
  const spans = new Map<Link, number>();
  for (const [own, other, end] of [
    [leaving, entering, 'to'],
    [entering, leaving, 'from'],
  ] as const) {
    const leavesOf = new Map<string, Link[][]>();
    for (const [id, ofLeaf] of own) {
      const hubs = ofLeaf.map((link) => link[end]).sort();
      if (!other.has(id)) addToGroup(leavesOf, hubs.join('\n'), ofLeaf);
    }
    for (const leaves of leavesOf.values())
      leaves.forEach((ofLeaf, i) =>
        ofLeaf.forEach((link) => spans.set(link, Math.max(spans.get(link) ?? 1, 1 + (i % layers)))),
      );
  }
  return links.map((link) => ({ ...link, span: spans.get(link) ?? 1 }));
}

/** The sets of boxes that links hold together. */
function islandsOf(boxes: readonly Box[], links: readonly Link[]): Box[][] {
  const neighbours = neighboursOf(boxes, links);
  const left = new Map(boxes.map((box) => [box.id, box]));
  const islands: Box[][] = [];
  for (const first of left.values()) {
    const ids = new Set([first.id]);
    for (const id of ids) for (const next of neighbours.get(id) ?? []) ids.add(next);
    islands.push([...ids].flatMap((id) => left.get(id) ?? []));
    for (const id of ids) left.delete(id);
  }
  return islands;
}

const SMALL_ISLAND = 4;

/** Hidden links that pile the small islands of each frame into columns of about `depth` boxes. */
function pilingLinks(boxes: readonly Box[], links: readonly Link[], depth: number): Link[] {
  const [uppers, lowers] = [new Set(links.map(({ from }) => from)), new Set(links.map(({ to }) => to))];
  const piles = new Map<string | undefined, { readonly bottom: string; readonly depth: number }>();
  const hidden: Link[] = [];
  for (const island of islandsOf(boxes, links)) {
    const top = island.find(({ id }) => !lowers.has(id));
    const bottom = island.findLast(({ id }) => !uppers.has(id));
    if (!top || !bottom || island.length > SMALL_ISLAND || island.some(({ frame }) => frame !== top.frame)) continue;
    const own = Math.min(island.length, 2);
    const pile = piles.get(top.frame);
    const fits = pile && pile.depth + own <= depth;
    if (fits) hidden.push({ id: undefined, from: pile.bottom, to: top.id, span: 1, weight: 1 });
    piles.set(top.frame, { bottom: bottom.id, depth: own + (fits ? pile.depth : 0) });
  }
  return hidden;
}

export function staggered(boxes: readonly Box[], links: readonly Link[], layers: number): Link[] {
  const depth = Math.round(Math.sqrt(boxes.length) * (0.6 + 0.3 * layers));
  return [...withLeavesSpread(links, layers), ...pilingLinks(boxes, links, depth)];
}
