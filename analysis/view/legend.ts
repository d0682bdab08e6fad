import { hasType, type EdgeKind } from '../../parser/index.js';
import { LACKS_WAIT, numberOn } from './labels.js';
import { STATES, type NodeState } from './states.js';
import type { Mark, View, ViewEdge, ViewNode } from './view.js';

export type LegendEntry = { readonly label: string } & (
  | { readonly kind: 'edge'; readonly style: LineStyle; readonly isCrossed?: boolean }
  | { readonly kind: 'state'; readonly state: NodeState }
  | { readonly kind: 'cycle' | 'count' | 'lacks-wait' | 'text' }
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
  missing: 'missing wait',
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
    !!prefix && nodes.some(({ kind }) => hasType(kind)) && { kind: 'text', label: `Type names omit “${prefix}”` },
  ];
  return entries.filter((entry) => entry !== false);
}

/** With the signs that only the picture has. Other formats use words for them. */
export function pictureLegendOf(view: View): LegendEntry[] {
  const entries = legendOf(view).map((entry) =>
    entry.kind === 'edge' && entry.style === 'removed' ? { ...entry, isCrossed: true } : entry,
  );
  if (!view.nodes.some(({ lacksWait }) => lacksWait)) return entries;
  const afterEdges = entries.findLastIndex(({ kind }) => kind === 'edge') + 1;
  return entries.toSpliced(afterEdges, 0, { kind: 'lacks-wait', label: LACKS_WAIT });
}
