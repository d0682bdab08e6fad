// One test for each claim of `cases/expected`. Terraform is never run, even if it is there: see `check:terraform`.
import { beforeAll, describe, expect, test } from 'vitest';
import { expectedCases, stepsOf } from '../scripts/cases/expected.js';
import { judgeClaims } from '../scripts/cases/judge-claims.js';

const LONGEST_CASE = 120_000;

for (const caseFolder of expectedCases()) {
  describe(caseFolder, () => {
    let judged;
    beforeAll(() => {
      judged = judgeClaims(caseFolder, {});
    }, LONGEST_CASE);

    const claims = stepsOf(caseFolder).flatMap(({ holds = [] }) => holds);
    for (const [i, claim] of claims.entries()) {
      test(claim, ({ skip }) => {
        const { kind, why } = judged[i].verdict;
        skip(kind === 'skipped', 'needs Terraform: npm run check:terraform');
        expect(kind, why).toBe('held');
      });
    }
  });
}
