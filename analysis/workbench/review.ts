// What Terraform would do with the edits that were made since the files were opened.
import { InputError, type Files } from '../../parser/index.js';
import {
  analyseRoot,
  describeFix,
  reviewOf,
  type Analysis,
  type FixReport,
  type ReviewReport,
} from '../diagnosis/index.js';
import { withFiles } from '../project/index.js';
import type { ChangedFile } from './changes.js';
import { branchFixes } from './fix-branch.js';
import type { Offer } from './simulation.js';
import { stepOf, type Snapshot } from './snapshot.js';

/** How the files were opened, by what has changed since. */
export interface Opening {
  readonly changes: readonly Pick<ChangedFile, 'path' | 'before'>[];
  /** Set for text that need not be a file anywhere, and so may never have been applied. */
  readonly isTyped: boolean;
}

export interface Reviewed extends ReviewReport {
  readonly fixes: readonly FixReport[];
  /** Of what the edits get wrong, such as a missing `moved` block. */
  readonly severities: readonly string[];
  /** How many objects the source would destroy, and the simulation does not. */
  readonly spared: number;
}

const MOST_FIXES = 6;

function filesThen(files: Files, { changes }: Opening): Files {
  const then = new Map(files);
  for (const { path, before } of changes) {
    if (before === undefined) then.delete(path);
    else then.set(path, before);
  }
  return then;
}

async function asOpened(now: Analysis, opening: Opening): Promise<Analysis | undefined> {
  const { project, root, options } = now;
  try {
    const then = await analyseRoot(await withFiles(project, filesThen(project.files, opening)), root, options);
    return then.subject.evaluated && then;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whether typed text has only grown, or has given way to another configuration altogether. */
function isNoRevision(then: Analysis, now: Analysis): boolean {
  const { report, findings } = reviewOf(then, now);
  if (report.unforetold || findings.length) return false;
  const isKept = then.graph.nodes.some(({ kind, id }) => kind === 'resource' && now.graph.byId.has(id));
  return report.changes.every(({ action }) => action === 'create' || (action === 'destroy' && !isKept));
}

/** What the shown text is compared with. Failing the opened files, a simulation is compared with the source. */
async function earlierOf({ base, shown }: Snapshot, opening: Opening): Promise<Analysis | undefined> {
  if (!shown.analysis.subject.evaluated) return undefined;
  const mayBeApplied = ({ cycles }: Analysis): boolean => !cycles.some(({ certain }) => certain);
  const then = opening.changes.length ? await asOpened(base.analysis, opening) : undefined;
  if (then && mayBeApplied(then) && !(opening.isTyped && isNoRevision(then, base.analysis))) return then;
  return shown === base || !mayBeApplied(base.analysis) ? undefined : base.analysis;
}

const destroyedIn = ({ changes }: ReviewReport): number => changes.filter(({ action }) => action === 'destroy').length;

/** Undefined where there is nothing to compare with. */
export async function reviewEdits(snapshot: Snapshot, opening: Opening): Promise<Reviewed | undefined> {
  const { analysis } = snapshot.shown;
  const then = await earlierOf(snapshot, opening);
  if (!then) return undefined;
  const review = reviewOf(then, analysis);
  const fixes: FixReport[] = [];
  for (const fix of branchFixes(analysis, review)) if (fixes.push(describeFix(analysis, fix)) === MOST_FIXES) break;
  const { base, shown } = snapshot;
  const atStake = shown === base || then === base.analysis ? 0 : destroyedIn(reviewOf(then, base.analysis).report);
  const spared = Math.max(0, atStake - destroyedIn(review.report));
  return { ...review.report, fixes, severities: review.findings.map(({ severity }) => severity), spared };
}

/** It has no step where the fix is no longer on offer. */
export async function offerBranchFix(snapshot: Snapshot, opening: Opening, id: string): Promise<Offer> {
  const { analysis } = snapshot.shown;
  const then = await earlierOf(snapshot, opening);
  const offer = { revision: snapshot.revision, root: analysis.root };
  for (const fix of then ? branchFixes(analysis, reviewOf(then, analysis)) : [])
    if (fix.id === id) return { ...offer, steps: [stepOf(fix)] };
  return { ...offer, steps: [] };
}
