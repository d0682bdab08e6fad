import { groupBy } from '../source/index.js';
import type { Edge, Graph, GraphNode } from './graph.js';
import type { OrderCause } from './order-cause.js';
import type { RootCause } from './root-cause.js';
import type { Reference, Site } from './site.js';

/** Why an edge exists. */
export type Cause =
  /** The user wrote these references. */
  | { readonly kind: 'references'; readonly sites: readonly Reference[] }
  /** Terraform adds it: to a provider, around a module, or between the vertices of one object. */
  | { readonly kind: 'terraform' }
  /** A DOT file draws it, and does not say why. */
  | { readonly kind: 'drawn' }
  /** It joins one of many instances to the vertex that stands for them all. */
  | { readonly kind: 'membership' }
  /** An apply reads the data source of a `check` block after every resource. */
  | { readonly kind: 'check' }
  /** One `moved` block is applied after another. It takes up where that leaves off, or the two overlap. */
  | { readonly kind: 'move'; readonly isChained: boolean; readonly sites: readonly Site[] }
  | OrderCause
  | RootCause;

const NO_REFERENCES: readonly Reference[] = [];

/** The written references behind an edge; none where it has another cause. */
export function referencesOf({ cause }: { readonly cause: Cause }): readonly Reference[] {
  return cause.kind === 'references' ? cause.sites : NO_REFERENCES;
}

/** Whether the vertex only stands for many instances, which spares an edge to each. */
export function isGroupVertex({ needs, neededBy, role }: GraphNode): boolean {
  return (role === 'close' ? needs[0] : role === 'expand' ? neededBy[0] : undefined)?.cause.kind === 'membership';
}

/**
 * The edges of each `depends_on` entry. A line in a module makes one in each of its calls, and deleting it removes them
 * all. An edge that no source shows is an entry by itself.
 */
export function dependsOnEntries({ edges }: Graph): Edge[][] {
  const placeOf = (edge: Edge): string | Edge => {
    const [entry] = referencesOf(edge);
    return entry ? `${entry.start} ${entry.file}` : edge;
  };
  const explicit = edges.filter(({ kind }) => kind === 'explicit');
  return [...groupBy(explicit, placeOf).values()];
}
