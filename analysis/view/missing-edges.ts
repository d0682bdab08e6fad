// The waits that findings ask for. They are drawn beside the graph's edges, and are never among them.
import { addToGroup, remembered, type Graph, type GraphNode } from '../../parser/index.js';
import type { FindingReport } from '../diagnosis/index.js';
import type { Excerpt } from './excerpt.js';
import type { ViewEdge, ViewOptions } from './view.js';

/** Of more than this many, a picture has only a few for each group of findings, so that they do not bury the real ones. */
const MOST_DRAWN = 8;
const MOST_OF_GROUP = 3;
/** Among more, or where several meet, the word on each would crowd the picture, and the legend is enough. */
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

/** The waits between two boxes, which are one line. */
interface Line {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly first: MissingWait;
  count: number;
}

type BoxOf = (nodeId: string) => string | undefined;

/** A wait inside a folded group has no line, and is counted among that group's findings. */
function linesOf(waits: readonly MissingWait[], boxOf: BoxOf): Line[] {
  const lines = new Map<string, Line>();
  for (const wait of waits) {
    const [from, to] = [boxOf(wait.from), boxOf(wait.to)];
    if (from === undefined || to === undefined || from === to) continue;
    const id = `${from}\n${to}\nmissing`;
    remembered(lines, id, () => ({ id, from, to, first: wait, count: 0 })).count++;
  }
  return [...lines.values()];
}

/** One of each group goes before the second of any. */
function firstFew(lines: readonly Line[]): Line[] {
  const byGroup = new Map<string, Line[]>();
  for (const line of lines) {
    const { group, id } = line.first.finding;
    addToGroup(byGroup, group?.id ?? id, line);
  }
  const ranked = [...byGroup.values()].flatMap((own) =>
    own.slice(0, MOST_OF_GROUP).map((line, rank) => ({ line, rank })),
  );
  ranked.sort((a, b) => a.rank - b.rank);
  return ranked.slice(0, MOST_DRAWN).map(({ line }) => line);
}

function toEdge({ id, from, to, first, count }: Line, all: readonly Line[]): ViewEdge {
  const hasRoom = all.length <= MOST_LABELLED && all.every((other) => other.id === id || other.to !== to);
  return {
    id,
    from,
    to,
    kind: 'unknown',
    path: [first.from, first.to],
    bundle: count > 1 ? { count, isExact: true } : undefined,
    missing: hasRoom ? 'labelled' : 'plain',
    onCycle: false,
    unconfirmed: false,
  };
}

export interface MissingEdges {
  readonly drawn: readonly ViewEdge[];
  /** How many more there are between the boxes on show. */
  readonly hidden: number;
  /** The ids of the boxes that lack a wait, also where it has no line. */
  readonly lacking: ReadonlySet<string>;
}

export function missingEdges(
  graph: Graph,
  findings: readonly FindingReport[],
  standIns: ReadonlyMap<GraphNode, string>,
  excerpt: Excerpt,
  options: ViewOptions,
): MissingEdges {
  const boxOf: BoxOf = (id) => {
    const node = graph.byId.get(id);
    return node && standIns.get(node);
  };
  const waits = waitsToShow(findings, excerpt, options);
  const lines = linesOf(waits, boxOf);
  const lacking = new Set(waits.flatMap(({ from }) => boxOf(from) ?? []));
  const areAllDrawn = !!options.missing || !!options.chain?.findings || lines.length <= MOST_DRAWN;
  const kept = areAllDrawn ? lines : firstFew(lines);
  return { drawn: kept.map((line) => toEdge(line, kept)), hidden: lines.length - kept.length, lacking };
}
