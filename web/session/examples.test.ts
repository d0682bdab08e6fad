import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyse, diagnose } from '../../testing/source.js';
import { applyEdits, findFix, describeAll } from '../../analysis/index.js';
import { readFiles } from '../../testing/cases.js';

const EXAMPLES = 'web/session/examples';
const problemsIn = ({ cycles, findings }) => [...cycles, ...findings.filter(({ severity }) => severity !== 'note')];
const kindsOf = (summary) => problemsIn(summary).map(({ rule = 'cycle' }) => rule);

test.each(['clean', 'web-stack'])('the example %s has no cycle, error or warning', async (name) => {
  expect(kindsOf(await diagnose(readFiles(`${EXAMPLES}/${name}`)))).toEqual([]);
});

test('each example ends cleaner after its best edit', async () => {
  const outcomes = {};
  for (const name of readdirSync(EXAMPLES)) {
    const files = readFiles(`${EXAMPLES}/${name}`);
    if (!files.size) continue;
    const analysis = await analyse(files);
    const before = describeAll(analysis);
    const best = problemsIn(before)[0]?.fixes[0];
    const edits = best ? findFix(analysis, best.id).edits : [];
    if (edits.length) outcomes[name] = [kindsOf(before), kindsOf(await diagnose(applyEdits(analysis.files, edits)))];
  }

  expect(Object.keys(outcomes).length).toBeGreaterThanOrEqual(4);
  for (const [before, after] of Object.values(outcomes)) {
    expect(after.length).toBeLessThan(before.length);
    expect(before).toEqual(expect.arrayContaining(after));
  }
});
