import { findFix, fixesOf, reportedIn, type Analysis } from '../diagnosis/index.js';
import { appliesUnasked, type Fix } from '../refactors/index.js';
import { analyseEdited } from './edited.js';
import type { FixControls, Fixing } from './fix-all.js';

const MOST_STEPS = 50;

/** The proved fixes of a finding, best first. */
const provedFixes = (analysis: Analysis, id: string): Fix[] =>
  fixesOf(analysis, id).flatMap((fix) => findFix(analysis, fix.id) ?? []);

/** Goes on with the best allowed fix of each finding that explains a printed error. A suspect is a guess, and is left. */
export async function fixErrors(start: Fixing, { unsafe, isAllowed }: FixControls = {}): Promise<Fixing> {
  const takes = (fix: Fix): boolean =>
    fix.edits.length > 0 && (unsafe === true || appliesUnasked(fix.safety)) && (isAllowed?.(fix) ?? true);
  const tried = new Set<string>();
  let fixing = start;
  while (tried.size < MOST_STEPS) {
    const { steps, result } = fixing;
    const id = reportedIn(result).find(({ finding }) => finding !== undefined && !tried.has(finding))?.finding;
    if (id === undefined) break;
    tried.add(id);
    const fix = provedFixes(result, id).find(takes);
    if (!fix) continue;
    // One step of several leaves the finding, with the next step as its fix.
    if (!fix.resolves && steps.length < MOST_STEPS) tried.delete(id);
    fixing = { steps: [...steps, fix], result: await analyseEdited(result, fix.edits) };
  }
  return fixing;
}
