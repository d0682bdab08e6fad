import { expect, test } from 'vitest';
import { analyse, filesOf, MUTUAL_GROUPS } from '../../testing/source.js';
import { summarise, withFixes } from './index.js';

const TWO_CYCLES = MUTUAL_GROUPS + MUTUAL_GROUPS.replace(/api|worker/g, '$&2');

test('only the cycles that are shown are proved, each once', async () => {
  const analysis = await analyse(filesOf(TWO_CYCLES));
  const proved = [];
  const fixesFor = (...args) => {
    proved.push(args[1].members[0]);
    return analysis.subject.fixesFor(...args);
  };
  const watched = { ...analysis, subject: { ...analysis.subject, fixesFor } };
  const summary = summarise(watched);
  expect(proved).toEqual([]);

  const shown = { cycle: (_, i) => i === 1, finding: () => false };
  withFixes(summary, watched, shown);
  const { cycles } = withFixes(summary, watched, shown);
  expect(proved).toEqual([cycles[1].members[0]]);
  expect(cycles.map(({ fixes }) => fixes[0]?.resolves)).toEqual([undefined, true]);
});
