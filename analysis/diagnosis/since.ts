import { gravestFirst, remark, type Edge, type Files } from '../../parser/index.js';
import type { Finding } from '../findings/index.js';
import { dataSourceTimings } from '../predict/index.js';
import type { Analysis } from './analysis.js';
import { mendedBetween } from './mended.js';
import { diagnosticKey, isOldCycle, withoutOld, type OldCycle } from './old-problems.js';
import { placeOf } from './places.js';
import { findingsWithRepeats } from './repeats.js';
import { folderOfScope, scopesOf } from './scopes.js';
import type { DiagnosticReport, Place, Summary } from './report.js';
import type { EdgeEnds, ReviewReport, SinceReport } from './since-report.js';

/** What a later revision is compared with. */
export interface Earlier {
  readonly edges: readonly EdgeEnds[];
  readonly cycles: readonly OldCycle[];
  readonly findings: ReadonlySet<string>;
  /** The rule of each error and warning. */
  readonly faults: readonly { readonly rule: string }[];
  readonly diagnostics: readonly string[];
  readonly earlyReads: ReadonlySet<string>;
  /** The folders of local modules. */
  readonly localModules: ReadonlySet<string>;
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
  faults: [],
  diagnostics: [],
  earlyReads: new Set(),
  localModules: new Set(),
  unseenCalls: [],
  unbuilt: [],
  assumed: [],
};

const lineOf = ({ file, line }: Place): string => `${file}:${line}`;
const writtenEdges = ({ graph }: Analysis): Edge[] => graph.edges.filter(({ sites }) => sites.length);
const endsOf = ({ from, to, kind }: Edge): EdgeEnds => ({ from: from.id, to: to.id, kind });
const keyOf = ({ from, to, kind }: EdgeEnds): string => `${from}\n${to}\n${kind}`;

/** A warning that has become an error is news. */
const findingKey = ({ id, severity }: Pick<Finding, 'id' | 'severity'>): string => `${severity} ${id}`;

const faultsAmong = (findings: readonly Pick<Finding, 'rule' | 'severity'>[]): Earlier['faults'] =>
  findings.flatMap(({ rule, severity }) => (severity === 'note' ? [] : { rule }));

/** `renamed` gives today's name for a root among the nodes. */
export function earlierOf(analysis: Analysis, renamed: (id: string) => string): Earlier {
  const { evaluated } = analysis.subject;
  const reads = evaluated ? dataSourceTimings(evaluated.chosen, evaluated.onCycles) : [];
  return {
    ...NOTHING_EARLIER,
    edges: writtenEdges(analysis).map(({ from, to, kind }) => ({ from: renamed(from.id), to: renamed(to.id), kind })),
    cycles: analysis.cycles.map(({ members, certain }) => ({ members: new Set(members.map(renamed)), certain })),
    findings: new Set(findingsWithRepeats(analysis).map(findingKey)),
    faults: faultsAmong(findingsWithRepeats(analysis)),
    diagnostics: analysis.diagnostics.map(({ span, ...diagnostic }) =>
      diagnosticKey(analysis.files, { ...diagnostic, location: placeOf(analysis, span) }),
    ),
    localModules: new Set([...scopesOf(analysis).values()].flatMap(({ module }) => module?.folder ?? [])),
    earlyReads: new Set(reads.filter(({ read }) => read === 'plan').map(({ id }) => id)),
  };
}

/** Whether a node is such a call, or lies inside one. */
function isUnseen({ unseenCalls }: Earlier, id: string): boolean {
  return unseenCalls.some((call) => id === call || id.startsWith(`${call}.`) || id.startsWith(`${call} `));
}

/** A loop that is possible only for want of the old source says nothing about the old revision. */
function trustedCycles(earlier: Earlier): OldCycle[] {
  return earlier.cycles.filter(({ certain, members }) => certain || ![...members].some((id) => isUnseen(earlier, id)));
}

/** The summary with only what is new. */
export function withoutOldSince<S extends Summary>(summary: S, files: Files, earlier: Earlier, revision: string): S {
  const cycles = trustedCycles(earlier);
  return withoutOld(summary, {
    hasCycle: (cycle) => isOldCycle(cycles, cycle),
    hasFinding: (finding) => earlier.findings.has(findingKey(finding)),
    diagnostics: earlier.diagnostics,
    keyOf: (diagnostic) => diagnosticKey(files, diagnostic),
    remark: `This was so at \`${revision}\` too.`,
  });
}

function changesSince(
  summary: Summary,
  analysis: Analysis,
  earlier: Earlier,
  revision: string,
): Omit<SinceReport, keyof ReviewReport> {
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
    mendedFindings: mendedBetween(earlier.faults, faultsAmong(summary.findings)),
    removedCycles: trustedCycles(earlier).filter(({ members }) => ![...members].some((id) => knotted.has(id))).length,
  };
}

/** A missing folder may only have been left out. One that was there for the old revision has been removed. */
function withRemovedModules<S extends Summary>(summary: S, analysis: Analysis, earlier: Earlier, revision: string): S {
  const removed = new Set<string>();
  for (const scope of scopesOf(analysis).values()) {
    const wasThere = !scope.module && earlier.localModules.has(folderOfScope(scope) ?? '');
    const source = wasThere ? placeOf(analysis, scope.caller?.call.block.attributes.get('source')) : undefined;
    if (source) removed.add(lineOf(source));
  }
  const message = `The module that this names was there at \`${revision}\`, and is gone. Terraform stops with "Unreadable module directory". Correct the \`source\`, or bring the folder back.`;
  const raised = (diagnostic: DiagnosticReport): DiagnosticReport =>
    diagnostic.location && removed.has(lineOf(diagnostic.location))
      ? { ...diagnostic, severity: 'error', message }
      : diagnostic;
  return { ...summary, diagnostics: summary.diagnostics.map(raised) };
}

const countProblems = ({ cycles, findings }: Summary): number =>
  cycles.length + findings.filter(({ severity }) => severity !== 'note').length;

/** The same, with what else has changed, and with what the comparison rests on where that matters. */
export function onlySince<S extends Summary>(
  summary: S,
  analysis: Analysis,
  earlier: Earlier,
  review: ReviewReport,
  revision: string,
): S {
  const news = withRemovedModules(
    withoutOldSince(summary, analysis.files, earlier, revision),
    analysis,
    earlier,
    revision,
  );
  const count = countProblems(news);
  const caveats = [
    ...earlier.unbuilt.map((sentence) => remark(count ? 'warning' : 'note', sentence)),
    ...(count < countProblems(summary) ? earlier.assumed.map((sentence) => remark('note', sentence)) : []),
  ];
  return {
    ...news,
    since: { ...changesSince(summary, analysis, earlier, revision), ...review },
    diagnostics: [...news.diagnostics, ...caveats].sort(gravestFirst),
  };
}
