import { withoutInstanceKeys } from '../../parser/index.js';
import { movedBlock } from '../findings/index.js';
import { findFix, fixesOf, reviewOf, withReview, type Analysis, type Review } from '../diagnosis/index.js';
import { appliesUnasked, type Fix } from '../refactors/index.js';
import { analyseEdited } from './edited.js';
import type { FixControls, Fixing } from './fix-all.js';

const MOST_STEPS = 50;

/** The proved fixes of what the branch brings. Findings that share a fix give it once. */
export function* branchFixes(now: Analysis, review: Review): Iterable<Fix> {
  const reviewed = withReview(now, review);
  const firsts = new Map(review.findings.map(({ id, group }) => [group?.id ?? id, id]));
  const astray = review.report.changes.filter(({ action, reason }) => action === 'destroy' && reason === 'moved');
  const misspelt = new Set(astray.map(({ address }) => `${movedBlock.name}:${withoutInstanceKeys(address)}`));
  for (const id of [...misspelt, ...firsts.values()])
    yield* fixesOf(reviewed, id).flatMap((fix) => findFix(reviewed, fix.id) ?? []);
}

/** Goes on with each allowed fix that only the comparison with an earlier revision shows. */
export async function fixBranch(start: Fixing, then: Analysis, { unsafe, isAllowed }: FixControls): Promise<Fixing> {
  const nextIn = ({ result }: Fixing): Fix | undefined => {
    for (const fix of branchFixes(result, reviewOf(then, result)))
      if ((unsafe === true || appliesUnasked(fix.safety)) && (isAllowed?.(fix) ?? true)) return fix;
    return undefined;
  };
  let fixing = start;
  for (let step = 0; step < MOST_STEPS; step++) {
    const fix = nextIn(fixing);
    if (!fix) break;
    fixing = { steps: [...fixing.steps, fix], result: await analyseEdited(fixing.result, fix.edits) };
  }
  return fixing;
}
