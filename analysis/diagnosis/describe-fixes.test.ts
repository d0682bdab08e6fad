import { expect, test } from 'vitest';
import { networksWithoutWait } from '../../testing/missing-order.js';
import { analyse, filesOf, MUTUAL_GROUPS } from '../../testing/source.js';
import { addWaits } from '../refactors/index.js';
import { describeAll, findingsIn, summarise, withFixes } from './index.js';
import { proveOffer } from './remedies.js';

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

test('the fix of a group is proved once, and resolves only if no member remains', async () => {
  const analysis = await analyse(filesOf(networksWithoutWait(100)));
  const members = describeAll(analysis).findings.filter(({ group }) => group);
  expect(members).toHaveLength(100);
  expect(new Set(members.map(({ fixes }) => fixes)).size).toBe(1);
  expect(members[0].fixes).toMatchObject([{ resolves: true }]);

  const { evaluated } = analysis.subject;
  const { byId } = analysis.graph;
  const group = findingsIn(analysis).filter((finding) => finding.group);
  const allButLast = group.slice(0, -1).map(({ node }) => byId.get(node));
  const partial = addWaits(evaluated.configuration, allButLast, [byId.get(group[0].needs[0])]);
  expect(proveOffer(analysis, group[0], partial).resolves).toBe(false);
});
