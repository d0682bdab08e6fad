import { addToGroup, type EdgeKind, type NodeKind } from '../../../parser/index.js';
import type { MapBundle, MapEdge, MapFrame } from './map.js';

/** More would cover the overview. */
const MOST_BUNDLES = 24;
/** Nearly everything needs these, so a tie to them tells nothing. */
const COMMON_NEEDS: readonly NodeKind[] = ['provider', 'variable', 'local'];

function outermost(frame: MapFrame | undefined): MapFrame | undefined {
  return frame?.parent ? outermost(frame.parent) : frame;
}

function commonest(edges: readonly MapEdge[]): EdgeKind {
  const byKind = new Map<EdgeKind, MapEdge[]>();
  for (const edge of edges) addToGroup(byKind, edge.kind, edge);
  return [...byKind].reduce((most, each) => (each[1].length > most[1].length ? each : most))[0];
}

/** For each of the outermost frames, its strongest tie to another. */
export function bundlesOf(edges: readonly MapEdge[]): MapBundle[] {
  const leaving = new Map<MapFrame, Map<MapFrame, MapEdge[]>>();
  for (const edge of edges) {
    const [from, to] = [outermost(edge.from.frame), outermost(edge.to.frame)];
    const isTelling =
      edge.kind !== 'structure' && !COMMON_NEEDS.includes(edge.to.kind) && edge.from.kind !== 'provider';
    if (!from || !to || from === to || !isTelling) continue;
    const targets = leaving.get(from) ?? new Map<MapFrame, MapEdge[]>();
    leaving.set(from, targets);
    addToGroup(targets, to, edge);
  }
  const heaviestFirst = (a: MapBundle, b: MapBundle): number => b.count - a.count;
  const strongest = [...leaving].flatMap(([from, targets]) => {
    const ties = [...targets].map(([to, members]) => ({ from, to, kind: commonest(members), count: members.length }));
    return ties.sort(heaviestFirst).slice(0, 1);
  });
  return strongest.sort(heaviestFirst).slice(0, MOST_BUNDLES);
}
