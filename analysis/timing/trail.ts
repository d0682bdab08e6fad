import type { Span } from '../../parser/index.js';

/** One link in a chain of causes: a node, and the reference that leads to it. */
export interface Hop {
  readonly node: string;
  readonly span: Span | undefined;
}

/** A rope of hops, so that passing a value on costs the same however far it has come. */
export type Trail = Hop | { readonly outer: Trail; readonly inner: Trail };

export function joinTrails(outer: Trail | undefined, inner: Trail | undefined): Trail | undefined {
  return outer && inner ? { outer, inner } : (outer ?? inner);
}

export function firstHop(trail: Trail | undefined): Hop | undefined {
  let next = trail;
  while (next && !('node' in next)) next = next.outer;
  return next;
}

/** From the reader down to the cause. */
export function hopsOf(trail: Trail | undefined): Hop[] {
  const hops: Hop[] = [];
  const waiting = trail ? [trail] : [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (!('node' in next)) waiting.push(next.inner, next.outer);
    else if (hops.at(-1)?.node !== next.node) hops.push(next);
  }
  return hops;
}
