import { addToGroup, derivedOf, remembered } from '../../parser/index.js';
import type { Cycle } from '../cycles/index.js';
import type { TextEdit } from '../editing/index.js';
import type { Finding } from '../findings/index.js';
import { editsOf, manualFix, outcomeOf, toFix, Unfit, type Fix, type Proposal } from '../refactors/index.js';
import type { Analysis } from './analysis.js';
import { findingsIn } from './findings.js';
import { findSuspectFix } from './printed/suspect-fixes.js';
import { proveFindingFix } from './subjects/configuration/fixes.js';

const MOST_CYCLES_RECALLED = 10;

/** What has been worked out so far. Nothing is until it is shown or chosen. */
interface Worked {
  readonly ofCycles: Map<Cycle, Fix[]>;
  readonly offers: Map<Finding, (Proposal | Unfit)[]>;
  readonly proofs: Map<Proposal, Fix | Unfit | undefined>;
}

const nothingWorked = (): Worked => ({ ofCycles: new Map(), offers: new Map(), proofs: new Map() });
const workedIn = (analysis: Analysis): Worked => derivedOf(analysis, nothingWorked);

/** What to do by hand, which needs no trial. */
export function adviceFor({ subject }: Analysis, cycle: Cycle): Fix {
  return manualFix(subject.evaluated?.configuration, cycle);
}

/** Proved, and best first. */
export function fixesOfCycle(analysis: Analysis, cycle: Cycle): Fix[] {
  return remembered(workedIn(analysis).ofCycles, cycle, () => {
    const fixes = analysis.subject.fixesFor?.(analysis, cycle) ?? [];
    return fixes.length ? fixes : [adviceFor(analysis, cycle)];
  });
}

function findGroups(analysis: Analysis): Map<string, Finding[]> {
  const groups = new Map<string, Finding[]>();
  for (const finding of findingsIn(analysis)) if (finding.group) addToGroup(groups, finding.group.id, finding);
  return groups;
}

/** The findings that share their fixes with this one, itself included. */
function membersWith(analysis: Analysis, finding: Finding): readonly Finding[] {
  return (finding.group && derivedOf(analysis, findGroups).get(finding.group.id)) ?? [finding];
}

/** The finding for which the fixes of its whole group are worked out. */
export const firstOfGroup = (analysis: Analysis, finding: Finding): Finding =>
  membersWith(analysis, finding)[0] ?? finding;

/** Not yet proved. A what-if is not source, so there are none on top of one. */
export function offersFor(analysis: Analysis, finding: Finding): Proposal[] {
  if (analysis.options.cuts?.length) return [];
  const first = firstOfGroup(analysis, finding);
  const outcomes = remembered(workedIn(analysis).offers, first, () => first.attempts.map((each) => outcomeOf(each)));
  return outcomes.flatMap((outcome) => (outcome instanceof Unfit ? [] : outcome));
}

/** Undefined when the edit turns out to be unsound. */
export function proveOffer(analysis: Analysis, finding: Finding, offer: Proposal): Fix | undefined {
  const { evaluated } = analysis.subject;
  const members = membersWith(analysis, finding);
  const prove = (): Fix | Unfit | undefined =>
    finding.prove?.(offer) ?? (evaluated && proveFindingFix(evaluated, members, offer));
  const outcome = remembered(workedIn(analysis).proofs, offer, prove);
  return outcome instanceof Unfit ? undefined : outcome;
}

/** Why the last of a finding's fixes was refused, as far as they have been worked out. It completes "because …". */
export function obstacleTo(analysis: Analysis, finding: Finding): string | undefined {
  const { offers, proofs } = workedIn(analysis);
  const last = offers.get(firstOfGroup(analysis, finding))?.at(-1);
  const outcome = last && (last instanceof Unfit ? last : proofs.get(last));
  return outcome instanceof Unfit && outcome.message ? outcome.message : undefined;
}

function findFindingFix(analysis: Analysis, isWanted: (offer: Proposal) => boolean): Fix | undefined {
  for (const finding of findingsIn(analysis)) {
    if (firstOfGroup(analysis, finding) !== finding) continue;
    const offer = offersFor(analysis, finding).find(isWanted);
    const fix = offer && proveOffer(analysis, finding, offer);
    if (fix) return fix;
  }
  return undefined;
}

function findCycleFix(analysis: Analysis, cycles: readonly Cycle[], isWanted: (fix: Fix) => boolean): Fix | undefined {
  for (const cycle of cycles) {
    const fix = fixesOfCycle(analysis, cycle).find(isWanted);
    if (fix) return fix;
  }
  return undefined;
}

/** The proved fix with an id. */
export function findFix(analysis: Analysis, id: string): Fix | undefined {
  // Proving is slow, so the order is: cycles whose fixes are at hand, those with a member in the id, and the rest.
  const { ofCycles } = workedIn(analysis);
  const nearness = (cycle: Cycle): number =>
    ofCycles.has(cycle) ? 2 : Number(cycle.members.some((member) => id.includes(member)));
  const cycles = analysis.cycles.toSorted((a, b) => nearness(b) - nearness(a));
  const hasId = (offer: Proposal): boolean => toFix(offer, [], undefined).id === id;
  return (
    findFindingFix(analysis, hasId) ??
    findSuspectFix(analysis, hasId) ??
    findCycleFix(analysis, cycles, (fix) => fix.id === id)
  );
}

const keyOf = (edits: readonly TextEdit[]): string =>
  JSON.stringify(edits.map(({ file, start, end, text }) => [file, start, end, text]));

/** The fix that makes exactly these edits, among those of the findings, the suspects and the first cycles. */
export function fixWithEdits(analysis: Analysis, edits: readonly TextEdit[]): Fix | undefined {
  const wanted = keyOf(edits);
  const examined = analysis.subject.evaluated?.examined;
  const hasEdits = (offer: Proposal): boolean => !!examined && keyOf(editsOf(examined, offer)) === wanted;
  return (
    findCycleFix(analysis, analysis.cycles.slice(0, MOST_CYCLES_RECALLED), (fix) => keyOf(fix.edits) === wanted) ??
    findFindingFix(analysis, hasEdits) ??
    findSuspectFix(analysis, hasEdits)
  );
}
