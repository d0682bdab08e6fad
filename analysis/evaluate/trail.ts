import type { Span } from '../../parser/index.js';

/** One link in a chain of causes: a node, and the reference that leads to it. */
export interface Hop {
  readonly node: string;
  readonly span: Span | undefined;
  /** How many links before this one are left out. */
  readonly skipped?: number;
}

interface Join {
  readonly outer: Trail;
  readonly inner: Trail;
  readonly first: Hop;
  readonly last: Hop;
  readonly length: number;
}

/** A rope of hops, so that passing a value on costs the same however far it has come. */
export type Trail = Hop | Join;

const firstOf = (trail: Trail): Hop => ('node' in trail ? trail : trail.first);
const lastOf = (trail: Trail): Hop => ('node' in trail ? trail : trail.last);
const lengthOf = (trail: Trail): number => ('node' in trail ? 1 : trail.length);

export function joinTrails(outer: Trail | undefined, inner: Trail | undefined): Trail | undefined {
  if (!outer || !inner) return outer ?? inner;
  const shared = lastOf(outer).node === firstOf(inner).node ? 1 : 0;
  const length = lengthOf(outer) + lengthOf(inner) - shared;
  return { outer, inner, first: firstOf(outer), last: lastOf(inner), length };
}

export function firstHop(trail: Trail | undefined): Hop | undefined {
  return trail && firstOf(trail);
}

export function lastHop(trail: Trail | undefined): Hop | undefined {
  return trail && lastOf(trail);
}

/** Chains of reads that follow each other would otherwise add up to the square of their number. */
const MOST_HOPS = 24;

/** From the reader down to the cause. Past `most` hops, those just before the last are left out. */
export function hopsOf(trail: Trail | undefined, most = MOST_HOPS): Hop[] {
  if (!trail) return [];
  const skipped = Math.max(0, lengthOf(trail) - most);
  const wanted = skipped ? most - 1 : Infinity;
  const hops: Hop[] = [];
  const waiting = [trail];
  for (let next = waiting.pop(); next && hops.length < wanted; next = waiting.pop()) {
    if (!('node' in next)) waiting.push(next.inner, next.outer);
    else if (hops.at(-1)?.node !== next.node) hops.push(next);
  }
  return skipped ? [...hops, { ...lastOf(trail), skipped }] : hops;
}
