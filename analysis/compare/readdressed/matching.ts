import type { Edge, Graph, GraphNode } from '../../../parser/index.js';
import type { Revisions } from '../difference.js';
import { twinsIn, type Renaming } from './renaming.js';

/** Two revisions, with each node's twin in the other. */
export interface Matching extends Revisions, Renaming {
  readonly currentOf: (old: GraphNode) => GraphNode | undefined;
  readonly oldOf: (current: GraphNode) => GraphNode | undefined;
  readonly lostEdges: readonly Edge[];
  readonly gainedEdges: readonly Edge[];
}

function edgesWithoutTwin({ nodes }: Graph, twins: readonly (GraphNode | undefined)[]): Edge[] {
  return nodes.flatMap(({ index, needs }) => {
    const others = twins[index]?.needs ?? [];
    const isTwin = ({ to, kind }: Edge, other: Edge | undefined): boolean =>
      !!other && other.to === twins[to.index] && other.kind === kind;
    if (needs.every((edge, i) => isTwin(edge, others[i]))) return [];
    const kept = new Set(others.map(({ to, kind }) => `${kind} ${to.index}`));
    return needs.filter(({ to, kind }) => !kept.has(`${kind} ${twins[to.index]?.index ?? ''}`));
  });
}

export function matchingOf(revisions: Revisions, renaming: Renaming): Matching {
  const [old, current] = [revisions.before.configuration.graph, revisions.after.configuration.graph];
  const [forward, backward] = [twinsIn(current, old, renaming.newId), twinsIn(old, current, renaming.formerId)];
  return {
    ...revisions,
    ...renaming,
    currentOf: ({ index }) => forward[index],
    oldOf: ({ index }) => backward[index],
    lostEdges: edgesWithoutTwin(old, forward),
    gainedEdges: edgesWithoutTwin(current, backward),
  };
}

/** What a state holds. A module without source may hold anything. */
export const isManaged = ({ kind, missing }: GraphNode): boolean =>
  (kind === 'resource' && !missing) || missing === 'source';
