import { hasType, type EdgeKind } from '../../parser/index.js';
import { numberOn } from './labels.js';
import { STATES, type NodeState } from './states.js';
import type { Mark, ViewEdge, ViewNode } from './view.js';

export type LegendEntry = { readonly label: string } & (
  | { readonly kind: 'edge'; readonly style: LineStyle }
  | { readonly kind: 'state'; readonly state: NodeState }
  | { readonly kind: 'cycle' | 'count' | 'text' }
);

export type LineStyle = EdgeKind | Mark | 'unconfirmed' | 'missing';

export const lineStyleOf = ({ mark, missing, unconfirmed, kind }: Drawn['edges'][number]): LineStyle =>
  missing ? 'missing' : (mark ?? (unconfirmed ? 'unconfirmed' : kind));

export const ARROW_MEANING = 'A → B: A depends on B';

const EDGE_LABELS = {
  implicit: 'implicit (reference)',
  explicit: 'explicit (depends_on)',
  provider: 'provider',
  structure: 'added by Terraform',
  state: 'order from state',
  unknown: 'kind not known',
  unconfirmed: 'unconfirmed',
  missing: 'missing (should wait, and does not)',
  added: 'added',
  removed: 'removed',
};

interface Drawn {
  readonly nodes: readonly Pick<ViewNode, 'kind' | 'state' | 'mark' | 'onCycle'>[];
  readonly edges: readonly Pick<ViewEdge, 'kind' | 'mark' | 'missing' | 'unconfirmed' | 'bundle'>[];
  readonly prefix: string;
}

/** Explains what the view shows, and nothing else. */
export function legendOf({ nodes, edges, prefix }: Drawn): LegendEntry[] {
  const styles = new Set([...edges.map(lineStyleOf), ...nodes.map(({ mark }) => mark)]);
  const states = new Set(nodes.map(({ state }) => state));
  const entries: (LegendEntry | false)[] = [
    ...(Object.keys(EDGE_LABELS) as (keyof typeof EDGE_LABELS)[]).map(
      (style): LegendEntry | false => styles.has(style) && { kind: 'edge', style, label: EDGE_LABELS[style] },
    ),
    edges.some((edge) => edge.bundle && !edge.missing && numberOn(edge)) && { kind: 'count', label: 'number of edges' },
    nodes.some(({ onCycle }) => onCycle) && { kind: 'cycle', label: 'on a cycle' },
    ...(Object.keys(STATES) as NodeState[]).map(
      (state): LegendEntry | false => states.has(state) && { kind: 'state', state, label: STATES[state].meaning },
    ),
    !!prefix && nodes.some(({ kind }) => hasType(kind)) && { kind: 'text', label: `types without ${prefix}` },
  ];
  return entries.filter((entry) => entry !== false);
}
