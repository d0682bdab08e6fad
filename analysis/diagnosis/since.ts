import { gravestFirst, remark, type Edge, type Files } from '../../parser/index.js';
import type { Finding } from '../findings/index.js';
import { dataSourceTimings } from '../predict/index.js';
import type { Analysis } from './analysis.js';
import { findingsIn } from './findings.js';
import { diagnosticKey, withoutOld } from './old-problems.js';
import { placeOf } from './places.js';
import type { CycleReport, EdgeEnds, SinceReport, Summary } from './report.js';

interface EarlierCycle {
  readonly members: ReadonlySet<string>;
  readonly certain: boolean;
}

/** What a later revision is compared with. */
export interface Earlier {
  readonly edges: readonly EdgeEnds[];
  readonly cycles: readonly EarlierCycle[];
  readonly findings: ReadonlySet<string>;
  readonly diagnostics: readonly string[];
  readonly earlyReads: ReadonlySet<string>;
  /** The module calls whose source of then is not at hand. */
  readonly unseenCalls: readonly string[];
  /** Sentences on what could not be rebuilt, so that something old may be reported as new. */
  readonly unbuilt: readonly string[];
  /** Sentences on what today's files stand in for. */
  readonly assumed: readonly string[];
}

/** For a root that did not exist. */
export const NOTHING_EARLIER: Earlier = {
  edges: [],
  cycles: [],
  findings: new Set(),
  diagnostics: [],
  earlyReads: new Set(),
  unseenCalls: [],
  unbuilt: [],
  assumed: [],
};

const writtenEdges = ({ graph }: Analysis): Edge[] => graph.edges.filter(({ sites }) => sites.length);
const endsOf = ({ from, to, kind }: Edge): EdgeEnds => ({ from: from.id, to: to.id, kind });
const keyOf = ({ from, to, kind }: EdgeEnds): string => `${from}\n${to}\n${kind}`;

/** A warning that has become an error is news. */
const findingKey = ({ id, severity }: Pick<Finding, 'id' | 'severity'>): string => `${severity} ${id}`;

/** `renamed` gives today's name for a root among the nodes. */
export function earlierOf(analysis: Analysis, renamed: (id: string) => string): Earlier {
  const { evaluated } = analysis.subject;
  const reads = evaluated ? dataSourceTimings(evaluated.chosen, evaluated.onCycles) : [];
  return {
    ...NOTHING_EARLIER,
    edges: writtenEdges(analysis).map(({ from, to, kind }) => ({ from: renamed(from.id), to: renamed(to.id), kind })),
    cycles: analysis.cycles.map(({ members, certain }) => ({ members: new Set(members.map(renamed)), certain })),
    findings: new Set(findingsIn(analysis).map(findingKey)),
    diagnostics: analysis.diagnostics.map(({ span, ...diagnostic }) =>
      diagnosticKey(analysis.files, { ...diagnostic, location: placeOf(analysis, span) }),
    ),
    earlyReads: new Set(reads.filter(({ read }) => read === 'plan').map(({ id }) => id)),
  };
}

/** Whether a node is such a call, or lies inside one. */
function isUnseen({ unseenCalls }: Earlier, id: string): boolean {
  return unseenCalls.some((call) => id === call || id.startsWith(`${call}.`) || id.startsWith(`${call} `));
}

/** A loop that is possible only for want of the old source says nothing about the old revision. */
function trustedCycles(earlier: Earlier): EarlierCycle[] {
  return earlier.cycles.filter(({ certain, members }) => certain || ![...members].some((id) => isUnseen(earlier, id)));
}

/** The summary with only what is new. A cycle that has merely lost members is not, and one that has become certain is. */
export function withoutOldSince<S extends Summary>(summary: S, files: Files, earlier: Earlier, revision: string): S {
  const cycles = trustedCycles(earlier);
  const hasCycle = ({ members, certain }: CycleReport): boolean =>
    cycles.some((old) => (old.certain || !certain) && members.every((id) => old.members.has(id)));
  return withoutOld(summary, {
    hasCycle,
    hasFinding: (finding) => earlier.findings.has(findingKey(finding)),
    diagnostics: earlier.diagnostics,
    keyOf: (diagnostic) => diagnosticKey(files, diagnostic),
    remark: `This was so at \`${revision}\` too.`,
  });
}

function changesSince(summary: Summary, analysis: Analysis, earlier: Earlier, revision: string): SinceReport {
  const isSeen = ({ from, to }: EdgeEnds): boolean => !isUnseen(earlier, from) && !isUnseen(earlier, to);
  const edges = writtenEdges(analysis);
  const [before, now] = [new Set(earlier.edges.map(keyOf)), new Set(edges.map(endsOf).map(keyOf))];
  const knotted = new Set(summary.cycles.flatMap(({ members }) => members));
  return {
    revision,
    addedEdges: edges
      .filter((edge) => !before.has(keyOf(endsOf(edge))))
      .map((edge) => ({ ...endsOf(edge), location: placeOf(analysis, edge.sites[0]) }))
      .filter(isSeen),
    removedEdges: earlier.edges.filter((edge) => !now.has(keyOf(edge)) && isSeen(edge)),
    movedToApply: summary.dataSources
      .filter(({ id, read }) => read === 'apply' && earlier.earlyReads.has(id))
      .map(({ id }) => id),
    removedCycles: trustedCycles(earlier).filter(({ members }) => ![...members].some((id) => knotted.has(id))).length,
  };
}

const countProblems = ({ cycles, findings }: Summary): number =>
  cycles.length + findings.filter(({ severity }) => severity !== 'note').length;

/** The same, with what else has changed, and with what the comparison rests on where that matters. */
export function onlySince<S extends Summary>(summary: S, analysis: Analysis, earlier: Earlier, revision: string): S {
  const news = withoutOldSince(summary, analysis.files, earlier, revision);
  const count = countProblems(news);
  const caveats = [
    ...earlier.unbuilt.map((sentence) => remark(count ? 'warning' : 'note', sentence)),
    ...(count < countProblems(summary) ? earlier.assumed.map((sentence) => remark('note', sentence)) : []),
  ];
  return {
    ...news,
    since: changesSince(summary, analysis, earlier, revision),
    diagnostics: [...news.diagnostics, ...caveats].sort(gravestFirst),
  };
}
