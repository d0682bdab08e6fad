import { applyEdits, branchFixes, reviewOf } from '../analysis/index.js';
import { analyse, filesOf } from './source.js';

/** What a branch from `before` to `after` does. `plan` has a line `ACTION ADDRESS` for each change, sorted. */
export async function reviewed(before, after, options) {
  const [then, now] = [await analyse(filesOf(before), options), await analyse(filesOf(after), options)];
  const review = reviewOf(then, now);
  const { changes } = review.report;
  const fixes = [...branchFixes(now, review)];
  return {
    ...review.report,
    plan: changes.map(({ action, address }) => `${action} ${address}`).sort(),
    findings: review.findings,
    fixes,
    fixed: () => applyEdits(now.files, fixes[0].edits),
  };
}

export const data = (name, ...lines) => `resource "terraform_data" "${name}" {\n${lines.join('\n')}\n}\n`;
export const moved = (from, to) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;
export const call = (name, ...lines) => `module "${name}" {\n  source = "./m"\n${lines.join('\n')}\n}\n`;
