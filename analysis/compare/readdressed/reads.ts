// A pending change defers the reads that it did, and no others.
import {
  reachable,
  remembered,
  waitsFor,
  type Configuration,
  type Edge,
  type GraphNode,
} from '../../../parser/index.js';
import { ONLY_COMPUTES } from '../../knowledge/index.js';
import { gatesOf } from '../../predict/index.js';
import { creationOf } from '../creators.js';
import type { Difference } from '../difference.js';
import { isManaged, type Matching } from './matching.js';

const mayRead = ({ kind, missing }: GraphNode): boolean => (kind === 'data' && !missing) || missing === 'source';

const readsBehind = (edges: readonly Edge[]): GraphNode[] =>
  [
    ...reachable(
      edges.map(({ from }) => from),
      'neededBy',
    ),
  ].filter(mayRead);

/** A change to a resource that a read names defers it, and so does one at the end of a gate or anywhere behind. */
interface Causes {
  readonly named: readonly GraphNode[];
  readonly gates: readonly GraphNode[];
}

function causesOf(configuration: Configuration, read: GraphNode): Causes {
  const gates = gatesOf(configuration, read).map(({ to }) => to);
  if (read.kind === 'data') return { named: read.needs.flatMap(({ to }) => (to.kind === 'resource' ? to : [])), gates };
  const own = read.needs.flatMap(({ kind, to }) => (kind === 'explicit' ? to : []));
  return { named: [], gates: [...gates, ...own] };
}

const deferring = ({ named, gates }: Causes): GraphNode[] => [...named, ...reachable(gates, 'needs')].filter(isManaged);

const keyOf = ({ named, gates }: Causes): string =>
  [named, gates].map((all) => all.map(({ index }) => index)).join(';');

/** Old nodes. */
interface Shift {
  readonly gained: GraphNode | undefined;
  readonly lost: readonly GraphNode[];
}

function shiftBetween({ oldOf }: Matching, old: Causes, current: Causes): Shift {
  const [before, after] = [deferring(old), new Set(deferring(current).flatMap((node) => oldOf(node) ?? []))];
  // No gate can stop at a resource, so one that stands for a reference also looks behind it.
  const tolerated = reachable(before, 'needs');
  return { gained: [...after].find((node) => !tolerated.has(node)), lost: before.filter((node) => !after.has(node)) };
}

/** Such as a policy document, which gives the same whenever it is read. */
function onlyComputes({ declared }: Configuration, { kind, index }: GraphNode): boolean {
  return kind === 'data' && ONLY_COMPUTES.test(declared[index]?.declaration.type ?? '');
}

function mayMakeWhatIsRead({ before, currentOf }: Matching, read: GraphNode, resource: GraphNode): boolean {
  const [reader, maker] = [currentOf(read), currentOf(resource)];
  // What needs the result cannot have made it.
  if (reader && maker && waitsFor(maker, reader)) return false;
  return read.kind !== 'data' || creationOf(before.run, read, resource) !== 'never';
}

export function* readDifferences(matching: Matching, endsLoop: boolean): Iterable<Difference> {
  const { before, after, lostEdges, gainedEdges, oldOf, currentOf } = matching;
  const reads = new Set([...readsBehind(lostEdges), ...readsBehind(gainedEdges).flatMap((read) => oldOf(read) ?? [])]);
  // The reads of one module mostly have the same gates.
  const shifts = new Map<string, Shift>();
  for (const read of reads) {
    const twin = currentOf(read);
    if (!twin) continue;
    const [old, current] = [causesOf(before.configuration, read), causesOf(after.configuration, twin)];
    const { gained, lost } = remembered(shifts, `${keyOf(old)}|${keyOf(current)}`, () =>
      shiftBetween(matching, old, current),
    );
    if (gained) yield { kind: 'deferred', id: read.id, other: gained.id };
    if (onlyComputes(before.configuration, read)) continue;
    const wasOnLoop = endsLoop && old.gates.some((gate) => before.knotted.has(gate));
    const missed = lost.find((node) => !wasOnLoop || mayMakeWhatIsRead(matching, read, node));
    if (missed) yield { kind: wasOnLoop ? 'may-read-early' : 'undeferred', id: read.id, other: missed.id };
  }
}
