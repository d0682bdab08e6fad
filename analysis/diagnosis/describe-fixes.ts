import { distinct, remembered } from '../../parser/index.js';
import type { Finding } from '../findings/index.js';
import { toFix, type Fix } from '../refactors/index.js';
import type { Analysis } from './analysis.js';
import { cycleId } from './cycle-id.js';
import { findingsIn } from './findings.js';
import { describeEdge } from './places.js';
import type { ReportedError } from './printed/error-report.js';
import type { SuspectReport } from './printed/run-report.js';
import { offerForSuspect, proveSuspectOffer } from './printed/suspect-fixes.js';
import { adviceFor, firstOfGroup, fixesOfCycle, obstacleTo, offersFor, proveOffer } from './remedies.js';
import type { CycleReport, FindingReport, FixReport, Summary } from './report.js';

/** A proof diagnoses the whole configuration again, so only as many are made as these numbers of nodes allow. */
const NODES_FOR_CYCLE_FIXES = 8000;
const NODES_FOR_FINDING_FIXES = 4000;
const MOST_CYCLES_FIXED = 40;
const NODES_FOR_SUSPECT_FIXES = 2000;
const MOST_SUSPECTS_FIXED = 30;
/** What explains a printed error is what the user came for, so this many are proved whatever it costs. */
const MOST_EXPLAINING = 10;

const NOT_YET = 'Refactors for this cycle are worked out once the cycles before it are fixed.';

/** Which entries of a report are shown with their fixes. */
export interface Shown {
  readonly cycle: (cycle: CycleReport, i: number) => boolean;
  readonly finding: (finding: FindingReport, i: number) => boolean;
  /** Set where so few findings are shown that their fixes are proved however big the configuration is. */
  readonly areFew?: boolean;
}

export const ALL_SHOWN: Shown = { cycle: () => true, finding: () => true };
export const CYCLES_SHOWN: Shown = { cycle: () => true, finding: () => false };

export function describeFix(analysis: Analysis, fix: Fix): FixReport {
  const { id, kind, safety, title, inModule, summary, resolves, costs, migration, obstacles, runs } = fix;
  const cut = fix.cut.map((edge) => describeEdge(analysis, edge));
  return { id, kind, safety, title, inModule, summary, resolves, costs, migration, obstacles, runs, cut };
}

function cyclesWithFixes(analysis: Analysis, reports: readonly CycleReport[], shown: Shown): CycleReport[] {
  const { graph, subject } = analysis;
  const byId = new Map(analysis.cycles.map((cycle) => [cycleId(cycle), cycle]));
  const affordable = Math.min(MOST_CYCLES_FIXED, Math.ceil(NODES_FOR_CYCLE_FIXES / (graph.nodes.length + 1)));
  let proofs = subject.evaluated ? affordable : Infinity;
  return reports.map((report, i) => {
    const cycle = byId.get(report.id);
    if (!cycle || !shown.cycle(report, i)) return report;
    if (proofs-- > 0)
      return { ...report, fixes: fixesOfCycle(analysis, cycle).map((fix) => describeFix(analysis, fix)) };
    return { ...report, note: report.note ?? NOT_YET, fixes: [describeFix(analysis, adviceFor(analysis, cycle))] };
  });
}

function findingsWithFixes(
  analysis: Analysis,
  { findings: reports, reported = [] }: Summary,
  shown: Shown,
): FindingReport[] {
  const explaining = new Set(distinct(reported.flatMap(({ finding }) => finding ?? [])).slice(0, MOST_EXPLAINING));
  const byId = new Map(findingsIn(analysis).map((finding) => [finding.id, finding]));
  const due = new Set([...explaining].flatMap((id) => byId.get(id) ?? []).map((each) => firstOfGroup(analysis, each)));
  let proofs = shown.areFew ? Infinity : Math.floor(NODES_FOR_FINDING_FIXES / (analysis.graph.nodes.length + 50));
  const described = new Map<Finding, FixReport[]>();
  const describeFixes = (finding: Finding, isDue: boolean): FixReport[] =>
    offersFor(analysis, finding)
      .flatMap(
        (offer) => (isDue || proofs-- > 0 ? proveOffer(analysis, finding, offer) : toFix(offer, [], undefined)) ?? [],
      )
      .map((fix) => describeFix(analysis, fix));
  return reports.map((report, i) => {
    const finding = byId.get(report.id);
    if (!finding || !(explaining.has(report.id) || shown.finding(report, i))) return report;
    const first = firstOfGroup(analysis, finding);
    const fixes = remembered(described, first, () => describeFixes(first, due.has(first)));
    const isFixExpected = !!finding.isFixExpected || !!finding.needs;
    return { ...report, fixes, obstacle: isFixExpected && !fixes.length ? obstacleTo(analysis, first) : undefined };
  });
}

function fixesOfSuspect(analysis: Analysis, id: string, isProved = true): FixReport[] {
  const offer = offerForSuspect(analysis, id);
  const fix = offer && (isProved ? proveSuspectOffer(analysis, offer) : toFix(offer, [], undefined));
  return fix ? [describeFix(analysis, fix)] : [];
}

/** Of very many errors, only the first have their suspects' fixes. `fixesOf` gives any other. */
function errorsWithFixes(analysis: Analysis, reports: readonly ReportedError[]): ReportedError[] {
  let offers = MOST_SUSPECTS_FIXED;
  let proofs = Math.floor(NODES_FOR_SUSPECT_FIXES / (analysis.graph.nodes.length + 50));
  const withFix = (lead: SuspectReport): SuspectReport =>
    offers-- > 0 ? { ...lead, fixes: fixesOfSuspect(analysis, lead.id, proofs-- > 0) } : lead;
  return reports.map((report) => (report.leads ? { ...report, leads: report.leads.map(withFix) } : report));
}

/** Works out the fixes of what is shown, and of nothing else. One that was not proved has no `resolves`. */
export function withFixes<S extends Summary>(summary: S, analysis: Analysis, shown = ALL_SHOWN): S {
  return {
    ...summary,
    cycles: cyclesWithFixes(analysis, summary.cycles, shown),
    findings: findingsWithFixes(analysis, summary, shown),
    ...(summary.reported && { reported: errorsWithFixes(analysis, summary.reported) }),
  };
}

/** The proved fixes of one cycle, finding or suspect, by its id, however big the configuration is. */
export function fixesOf(analysis: Analysis, id: string): FixReport[] {
  const cycle = analysis.cycles.find((each) => cycleId(each) === id);
  const finding = findingsIn(analysis).find((each) => each.id === id);
  if (!cycle && !finding) return fixesOfSuspect(analysis, id);
  const ofFinding =
    finding && offersFor(analysis, finding).flatMap((offer) => proveOffer(analysis, finding, offer) ?? []);
  return (cycle ? fixesOfCycle(analysis, cycle) : (ofFinding ?? [])).map((fix) => describeFix(analysis, fix));
}
