import { addToGroup, type EdgeKind } from '../../../parser/index.js';
import type { MapBundle, MapEdge, MapFrame } from './map.js';

/** More would cover the overview. */
const MOST_BUNDLES = 36;

function outermost(frame: MapFrame | undefined): MapFrame | undefined {
  return frame?.parent ? outermost(frame.parent) : frame;
}

function commonest(edges: readonly MapEdge[]): EdgeKind {
  const byKind = new Map<EdgeKind, MapEdge[]>();
  for (const edge of edges) addToGroup(byKind, edge.kind, edge);
  return [...byKind].reduce((most, each) => (each[1].length > most[1].length ? each : most))[0];
}

/** For each of the outermost frames, its strongest tie to another. Nearly everything needs a provider, which tells nothing. */
export function bundlesOf(edges: readonly MapEdge[]): MapBundle[] {
  const leaving = new Map<MapFrame, Map<MapFrame, MapEdge[]>>();
  for (const edge of edges) {
    const [from, to] = [outermost(edge.from.frame), outermost(edge.to.frame)];
    const isTelling = edge.kind !== 'structure' && edge.to.kind !== 'provider' && edge.from.kind !== 'provider';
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
