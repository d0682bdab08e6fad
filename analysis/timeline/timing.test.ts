import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildConfiguration } from '../../parser/index.js';
import { declare } from '../../testing/apply-runs.js';
import { runOf } from '../../testing/runs.js';
import { filesOf } from '../../testing/source.js';
import { timingOf } from './timing.js';

const graphOf = (source) => buildConfiguration(filesOf(source)).graph;

/** Each block has its seconds and the earlier ones that it waits for. */
const BLOCKS = fc.array(fc.record({ seconds: fc.integer({ min: 1, max: 9 }), after: fc.uniqueArray(fc.nat(8)) }), {
  minLength: 1,
  maxLength: 10,
});

function endsOf(blocks, isKept: (from: number, to: number) => boolean = () => true) {
  const ends = [];
  blocks.forEach(({ seconds, after }, i) => {
    const awaited = after.filter((to) => to < i && isKept(i, to));
    ends.push(seconds + Math.max(0, ...awaited.map((to) => ends[to])));
  });
  return ends;
}

test('the price of an entry is what the longest chain loses without it', () => {
  fc.assert(
    fc.property(BLOCKS, (blocks) => {
      const entries = (after, i) => after.filter((to) => to < i).map((to) => `t.r${to}`);
      const source = blocks.map(({ after }, i) => declare(`r${i}`, `depends_on = [${entries(after, i).join()}]`));
      const ends = endsOf(blocks);
      const run = runOf(blocks.map(({ seconds }, i) => `+t.r${i} ${ends[i] - seconds} ${ends[i]}`));
      const { priced, criticalPath, slots } = timingOf(run, graphOf(source.join('')), new Set());
      const length = Math.max(...ends);
      expect(criticalPath.reduce((sum, i) => sum + slots[i].seconds, 0)).toBe(length);
      expect(priced).toHaveLength(blocks.flatMap(({ after }, i) => entries(after, i)).length);
      for (const { edge, seconds } of priced) {
        const without = endsOf(blocks, (from, to) => edge.from.id !== `t.r${from}` || edge.to.id !== `t.r${to}`);
        expect(seconds).toBe(length - Math.max(...without));
      }
    }),
  );
});

test('any stored steps give a path that ends, also beside a cycle', () => {
  const graph = graphOf(declare('a', 'x = t.c') + declare('b', 'depends_on = [t.a]') + declare('c', 'x = t.b'));
  const step = fc.record({
    address: fc.constantFrom('t.a', 't.b[0]', 't.b[1]', 't.c', 't.gone', ''),
    action: fc.constantFrom('create', 'delete'),
    start: fc.nat(9),
    seconds: fc.nat(4),
    began: fc.nat(9),
    ended: fc.option(fc.nat(9), { nil: undefined }),
    outcome: fc.constantFrom('done', 'done', 'failed', 'unfinished'),
  });
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const { criticalPath, seconds } = timingOf({ steps, clock: 'stamped' }, graph, new Set(graph.edges.slice(0, 2)));
      expect(criticalPath.length).toBeLessThanOrEqual(steps.length);
      expect(Number.isFinite(seconds)).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
