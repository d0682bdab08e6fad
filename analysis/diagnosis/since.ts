import type { Edge } from '../../parser/index.js';
import type { Finding } from '../findings/index.js';
import { dataSourceTimings } from '../predict/index.js';
import type { Analysis } from './analysis.js';
import { findingsIn } from './findings.js';
import { placeOf } from './places.js';
import type { EdgeEnds, SinceReport, Summary } from './report.js';
import { statusLine, verdictOf } from './verdict.js';

/** What a later revision is compared with. */
export interface Earlier {
  readonly edges: readonly EdgeEnds[];
  readonly cycles: readonly ReadonlySet<string>[];
  readonly findings: ReadonlySet<string>;
  readonly messages: ReadonlySet<string>;
  readonly earlyReads: ReadonlySet<string>;
}

/** For a root that did not exist. */
export const NOTHING_EARLIER: Earlier = {
  edges: [],
  cycles: [],
  findings: new Set(),
  messages: new Set(),
  earlyReads: new Set(),
};

const writtenEdges = ({ graph }: Analysis): Edge[] => graph.edges.filter(({ sites }) => sites.length);
const endsOf = ({ from, to, kind }: Edge): EdgeEnds => ({ from: from.id, to: to.id, kind });
const keyOf = ({ from, to, kind }: EdgeEnds): string => `${from}\n${to}\n${kind}`;

/** A warning that has become an error is news. */
const findingKey = ({ id, severity }: Pick<Finding, 'id' | 'severity'>): string => `${severity} ${id}`;

export function earlierOf(analysis: Analysis): Earlier {
  const { evaluated } = analysis.subject;
  const reads = evaluated ? dataSourceTimings(evaluated.chosen, evaluated.onCycles) : [];
  return {
    edges: writtenEdges(analysis).map(endsOf),
    cycles: analysis.cycles.map(({ members }) => new Set(members)),
    findings: new Set(findingsIn(analysis).map(findingKey)),
    messages: new Set(analysis.diagnostics.map(({ message }) => message)),
    earlyReads: new Set(reads.filter(({ read }) => read === 'plan').map(({ id }) => id)),
  };
}

/** The summary with only what is new since `revision`. A cycle that has merely lost members is not new. */
export function onlySince<S extends Summary>(summary: S, analysis: Analysis, earlier: Earlier, revision: string): S {
  const edges = writtenEdges(analysis);
  const [before, now] = [new Set(earlier.edges.map(keyOf)), new Set(edges.map(endsOf).map(keyOf))];
  const knotted = new Set(summary.cycles.flatMap(({ members }) => members));
  const since: SinceReport = {
    revision,
    addedEdges: edges
      .filter((edge) => !before.has(keyOf(endsOf(edge))))
      .map((edge) => ({ ...endsOf(edge), location: placeOf(analysis, edge.sites[0]) })),
    removedEdges: earlier.edges.filter((edge) => !now.has(keyOf(edge))),
    movedToApply: summary.dataSources
      .filter(({ id, read }) => read === 'apply' && earlier.earlyReads.has(id))
      .map(({ id }) => id),
    removedCycles: earlier.cycles.filter((members) => ![...members].some((id) => knotted.has(id))).length,
  };
  const cycles = summary.cycles.filter(
    ({ members }) => !earlier.cycles.some((old) => members.every((id) => old.has(id))),
  );
  return {
    ...withCycles(summary, cycles),
    since,
    findings: summary.findings.filter((finding) => !earlier.findings.has(findingKey(finding))),
    diagnostics: summary.diagnostics.filter(({ message }) => !earlier.messages.has(message)),
  };
}

export function withCycles<S extends Summary>(summary: S, cycles: Summary['cycles']): S {
  const verdict = verdictOf({ cycles, diagnostics: summary.diagnostics });
  return { ...summary, cycles, verdict, status: statusLine(verdict) };
}
