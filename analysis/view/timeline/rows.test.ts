import { expect, test } from 'vitest';
import { manySteps, stepAt, timelineOf } from '../../../testing/timelines.js';
import { describeRow, foldsAround, hiddenIn, inferredIn, isStepOf, rowsOf, sortSteps, timelineTitle } from './index.js';

const namesOf = (rows) =>
  rows.map(({ name, depth, fold, steps }) => `${'  '.repeat(depth)}${name}${fold ? ` ×${steps.length}` : ''}`);
const rowsWith = (steps, ...opened) => rowsOf(sortSteps(steps), (id) => opened.includes(id));

const SHAPES = {
  modules: (i) => `module.m${i % 30}.t.r${i}`,
  'many modules': (i) => `module.m${Math.floor(i / 4)}.t.r${i}`,
  'instances of a module': (i) => `module.m["k${Math.floor(i / 3)}"].module.inner.t.r${i % 3}`,
  'instances of a resource': (i) => `t.r[${i}]`,
  'a flat root of one type': (i) => `t.r${i}`,
  'a flat root of many types': (i) => `t${i % 200}.r${i}`,
  'one address over and over': () => 't.r',
};

test('a short run has a row for each step, in the order of their start', () => {
  const steps = [
    stepAt('t.late', 5),
    stepAt('module.a.t.x[0]', 0),
    stepAt('module.a.t.x[1]', 0),
    stepAt('module.a.t.x[2]', 1),
  ];
  const rows = rowsWith(steps);
  expect(namesOf(rows)).toEqual(['module.a.t.x[0]', 'module.a.t.x[1]', 'module.a.t.x[2]', 't.late']);
  expect(hiddenIn(rows)).toBeUndefined();
  expect(rowsWith([])).toEqual([]);
});

test.each(Object.keys(SHAPES))('30,000 steps in %s fold into few rows, and none is lost', (shape) => {
  const rows = rowsWith(manySteps(30_000, SHAPES[shape]));
  expect(rows.length).toBeLessThanOrEqual(40);
  expect(new Set(rows.flatMap(({ steps }) => steps)).size).toBe(30_000);
});

test.each(Object.keys(SHAPES))('opening every fold of %s leads to each step once', (shape) => {
  const rows = rowsOf(sortSteps(manySteps(3000, SHAPES[shape])), () => true);
  expect(rows.filter(({ fold }) => !fold)).toHaveLength(3000);
  expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);
});

test('a fold opens in place, and its rows leave out the module that it names', () => {
  const steps = [
    ...manySteps(90, (i) => `module.a.t.many[${i}]`),
    stepAt('module.a.t.one', 20),
    stepAt('module.ab.t.one', 21),
  ];
  expect(namesOf(rowsWith(steps))).toEqual(['module.a ×91', 'module.ab.t.one']);
  expect(namesOf(rowsWith(steps, 'module.a'))).toEqual(['module.a ×91', '  t.many ×90', '  t.one', 'module.ab.t.one']);
  expect(namesOf(rowsWith(steps, 'module.a', 'module.a/module.a.t.many'))[2]).toBe('    t.many[0]');
});

test('a flat root folds by type', () => {
  expect(namesOf(rowsWith(manySteps(100, (i) => `${i % 2 ? 'data.u' : 't'}.r${i}`)))).toEqual([
    't.* ×50',
    'data.u.* ×50',
  ]);
});

test('critical and failed steps stay out of the folds', () => {
  const marks = { 7: { isCritical: true }, 2500: { outcome: 'failed' } };
  const rows = rowsWith(manySteps(3000, SHAPES.modules, (i) => marks[i]));
  expect(namesOf(rows.filter(({ fold }) => !fold))).toEqual(['module.m7.t.r7', 'module.m10.t.r2500']);
  expect(hiddenIn(rows)).toBe('2,998 steps are folded into 30 rows');
});

test('of a very long critical path the longest steps stay, and the rest is said to be hidden', () => {
  const rows = rowsWith(
    manySteps(3000, SHAPES.modules, (i) => ({ isCritical: i % 10 === 0, seconds: i === 2990 ? 9 : 1 })),
  );
  expect(rows.length).toBeLessThan(60);
  expect(namesOf(rows)).toContain('module.m20.t.r2990');
  expect(hiddenIn(rows)).toBe('2,976 steps (276 on the critical path) are folded into 30 rows');
});

test('the way to a node opens as far as it must', () => {
  const steps = manySteps(
    3000,
    (i) => `module.m${i % 3}.t.r${i % 2}[${i}]`,
    (i) => ({ node: `module.m${i % 3}.t.r${i % 2}` }),
  );
  const around = (id) => foldsAround(sortSteps(steps), isStepOf([id]));
  expect(around('module.m1.t.r0')).toEqual(['module.m1']);
  expect(around('module.m1 (expand)')).toEqual([]);
  expect(around('var.x')).toEqual([]);
  expect(steps.filter(isStepOf(['module.m1 (close)']))).toHaveLength(1000);
});

test('a row says in words all that it shows', () => {
  const step = stepAt('t.a', 75, {
    action: 'delete',
    deposed: '1a',
    seconds: 4,
    outcome: 'failed',
    isCritical: true,
    held: 3,
  });
  expect(rowsWith([step]).map(describeRow)).toEqual([
    't.a: destroy the old object, began at 1 min 15 s, took 4 s, failed, on the critical path, held back for 3 s by parallelism',
  ]);
});

test('the title says what a simulation saves, and what is inferred is named', () => {
  const steps = [stepAt('t.a', 0, { seconds: 5, isCritical: true })];
  expect(timelineTitle(timelineOf(steps, { isDestroy: true }))).toBe('The destroy: 1 step in 5 s');
  expect(timelineTitle(timelineOf(steps, { actualSeconds: 8 }))).toBe('Simulated apply: 1 step in 5 s, 3 s sooner');
  expect(inferredIn(timelineOf(steps))).toBeUndefined();
  expect(inferredIn(timelineOf(steps, { areStartsInferred: true }))).toBe('Starts are inferred');
  expect(inferredIn(timelineOf(steps, { isPathInferred: true }))).toBe('The critical path is inferred');
});
