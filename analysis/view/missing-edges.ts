// The waits that findings ask for. They are drawn beside the graph's edges, and are never among them.
import { addToGroup, remembered, type Graph, type GraphNode } from '../../parser/index.js';
import type { FindingReport } from '../diagnosis/index.js';
import { counted } from '../editing/index.js';
import type { Excerpt } from './excerpt.js';
import { writtenName } from './labels.js';
import type { Chain, ViewEdge, ViewOptions } from './view.js';

/** Unasked, a picture has this many, and of one group of findings fewer, so that they do not bury the real ones. */
const MOST_DRAWN = 8;
const MOST_OF_GROUP = 3;
/** Among more, the word on each would crowd the picture, and the legend is enough. */
const MOST_LABELLED = 4;

export interface MissingWait {
  readonly from: string;
  readonly to: string;
  readonly finding: FindingReport;
}

export const missingWaits = (findings: readonly FindingReport[]): MissingWait[] =>
  findings.flatMap((finding) => finding.needs?.map((to) => ({ from: finding.node, to, finding })) ?? []);

/** A finding's own picture has its waits. Any other answer is about something else, and has none. */
function waitsToShow(findings: readonly FindingReport[], { kind }: Excerpt, { chain }: ViewOptions): MissingWait[] {
  const asked = new Set(chain?.findings);
  if (asked.size) return missingWaits(findings.filter(({ id }) => asked.has(id)));
  if (kind !== 'whole' && kind !== 'focus') return [];
  return missingWaits(findings.filter(({ severity }) => severity !== 'note'));
}

/** One of each group goes before the second of any. */
function firstFew(lines: readonly (readonly MissingWait[])[]): Set<readonly MissingWait[]> {
  const counts = new Map<string | undefined, number>();
  const ranked = lines.map((line) => {
    const finding = line[0]?.finding;
    const group = finding?.group?.id ?? finding?.id;
    const rank = remembered(counts, group, () => 0);
    counts.set(group, rank + 1);
    return { line, rank };
  });
  const kept = ranked.filter(({ rank }) => rank < MOST_OF_GROUP).sort((a, b) => a.rank - b.rank);
  return new Set(kept.slice(0, MOST_DRAWN).map(({ line }) => line));
}

export interface MissingEdges {
  readonly drawn: ViewEdge[];
  /** How many more there are between the boxes on show. */
  readonly hidden: number;
}

/** One line for each two boxes. A wait inside a folded group has none, and is counted among that group's findings. */
export function missingEdges(
  { byId }: Graph,
  findings: readonly FindingReport[],
  standIns: ReadonlyMap<GraphNode, string>,
  excerpt: Excerpt,
  options: ViewOptions,
): MissingEdges {
  const boxOf = (id: string): string | undefined => {
    const node = byId.get(id);
    return node && standIns.get(node);
  };
  const byEnds = new Map<string, MissingWait[]>();
  for (const wait of waitsToShow(findings, excerpt, options)) {
    const [from, to] = [boxOf(wait.from), boxOf(wait.to)];
    if (from !== undefined && to !== undefined && from !== to) addToGroup(byEnds, `${from}\n${to}\nmissing`, wait);
  }
  const lines = [...byEnds.values()];
  const areAllAsked = !!options.missing || !!options.chain?.findings || lines.length <= MOST_LABELLED;
  const kept = areAllAsked ? new Set(lines) : firstFew(lines);
  const drawn = [...byEnds].flatMap(([id, waits]): ViewEdge | [] => {
    const [wait] = waits;
    if (!wait || !kept.has(waits)) return [];
    return {
      id,
      from: boxOf(wait.from) ?? wait.from,
      to: boxOf(wait.to) ?? wait.to,
      kind: 'unknown',
      path: [wait.from, wait.to],
      bundle: waits.length > 1 ? { count: waits.length, isExact: true } : undefined,
      missing: kept.size <= MOST_LABELLED ? 'labelled' : 'plain',
      onCycle: false,
      unconfirmed: false,
    };
  });
  return { drawn, hidden: lines.length - drawn.length };
}

/** The picture of a finding or a group: what waits, what it must wait for, and what ties the two. */
export function chainOfWaits(members: readonly FindingReport[]): Chain {
  const waits = missingWaits(members);
  const needs = [...new Set(waits.map(({ to }) => to))];
  const ties = members.flatMap(({ chain }) => chain.map(({ node }) => node));
  const [first, another] = members;
  const waiting = first && !another ? `\`${writtenName(first.node)}\`` : counted(members.length, 'object');
  return {
    title: `What ${waiting} must wait for`,
    // The first is the one that no fold hides.
    ids: [...new Set([...needs, ...waits.map(({ from }) => from), ...ties])],
    branches: true,
    findings: members.map(({ id }) => id),
  };
}
