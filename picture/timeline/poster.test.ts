import { expect, test } from 'vitest';
import { duration } from '../../analysis/index.js';
import { rowsOf, sortSteps } from '../../analysis/view/timeline/index.js';
import { manySteps, stepAt, timelineOf } from '../../testing/timelines.js';
import { FONT, textWidth } from '../text.js';
import { frameOf, labelsOf, timelineLegend } from './index.js';
import { timelinePoster } from './poster.js';

const rowsIn = (steps) => rowsOf(sortSteps(steps));
const svgOf = (steps, more) => timelinePoster(timelineOf(steps, more), rowsIn(steps), [], (name) => `[${name}]`).svg;
const legendOf = (steps) => timelineLegend(timelineOf(steps), rowsIn(steps)).map(({ label }) => label);

test.each([
  [0, ['0 s', '1 s']],
  [8, ['0 s', '2 s', '4 s', '6 s', '8 s']],
  [170, ['0 s', '30 s', '1 min', '1 min 30 s', '2 min', '2 min 30 s']],
  [1500, ['0 s', '5 min', '10 min', '15 min', '20 min', '25 min']],
  [4 * 3600, ['0 s', '1 h', '2 h', '3 h', '4 h']],
])('the axis of a run of %i s has round ticks', (seconds, ticks) => {
  const steps = [stepAt('t.a', 0, { seconds })];
  expect(frameOf(timelineOf(steps), rowsIn(steps), seconds === 8 ? 600 : 760).ticks.map(duration)).toEqual(ticks);
});

test.each([320, 500, 900])('long names keep to their column at %i px, and stay apart', (width) => {
  const module = 'module.platform["production-eu-west-1"].module.network';
  const steps = ['a', 'b', '日本語のとても長い名前'].map((key) =>
    stepAt(`${module}.cloud_route_table_association.private["${key}"]`, 0),
  );
  const frame = frameOf(timelineOf(steps), rowsIn(steps), width);
  const labels = labelsOf(rowsIn(steps), frame);
  expect(new Set(labels).size).toBe(3);
  for (const label of labels) expect(32 + textWidth(label, FONT.name)).toBeLessThanOrEqual(frame.namesEnd + 1);
});

test('all names are shortened in the same way', () => {
  const steps = ['module.net.aws_vpc.main', 'module.net.aws_route_table_association.private[0]'].map((address) =>
    stepAt(address, 0),
  );
  const labelsAt = (width) => labelsOf(rowsIn(steps), frameOf(timelineOf(steps), rowsIn(steps), width));
  expect(labelsAt(1000)).toEqual(steps.map(({ address }) => address));
  expect(labelsAt(850)).toEqual(['net › aws_vpc.main', 'net › aws_route_table_association.private[0]']);
  expect(labelsAt(760)).toEqual(['net › vpc.main', 'net › route_table_association.private[0]']);
});

test('a name stays text, and is whole in its title', () => {
  const svg = svgOf([stepAt(`t.a["<b>var(--ink)\u0001${'x'.repeat(200)}"]`, 0)]);
  expect(svg).toContain(`<title>t.a[&quot;&lt;b&gt;var(--ink)\ufffd${'x'.repeat(200)}&quot;]: create`);
  expect(svg).not.toContain('<b>');
  expect(svg).not.toMatch(/style="[^"]*var\(/);
});

test('a run that took no time is drawn, and its steps are in sight', () => {
  const svg = svgOf([stepAt('t.a', 0, { seconds: 0 }), stepAt('t.b', 0, { seconds: 0, outcome: 'failed' })]);
  expect(svg).not.toMatch(/NaN|Infinity/);
  expect(svg).toMatch(/class="bar"[^>]*width="3"/);
});

test('the legend has only what occurs', () => {
  expect(legendOf([stepAt('t.a', 0)])).toEqual(['create']);
  const steps = [
    stepAt('t.a', 0, { action: 'delete', isCritical: true }),
    stepAt('data.t.b', 2, { action: 'read', outcome: 'failed', held: 1 }),
  ];
  expect(legendOf(steps)).toEqual(['critical path', 'destroy', 'read', 'failed', 'held back by parallelism']);
});

test('no two kinds of step differ in colour alone', () => {
  const kinds = [
    {},
    { action: 'update' },
    { action: 'delete' },
    { action: 'read' },
    { isCritical: true },
    { outcome: 'failed' },
    { outcome: 'unfinished' },
  ];
  const shapesOf = (more) =>
    /<\/title>(.*?)<\/g><\/g>/.exec(svgOf([stepAt('t.a', 0, more)]))[1].replace(/ style="[^"]*"|<text.*?<\/text>/g, '');
  expect(new Set(kinds.map(shapesOf)).size).toBe(kinds.length);
});

test('a simulated run marks where the real one ended, and inferred starts are said', () => {
  const svg = svgOf([stepAt('t.a', 0, { seconds: 5 })], { actualSeconds: 8, areStartsInferred: true });
  expect(svg).toContain('really ended at 8 s');
  expect(svg).toContain('Starts are inferred');
  expect(svgOf([stepAt('t.a', 0)])).not.toMatch(/really ended|inferred/);
});

test('the file of 30,000 steps is small, and says what it hides', () => {
  const svg = svgOf(manySteps(30_000, (i) => `module.m${i % 30}.t.r${i}`));
  expect(svg.length).toBeLessThan(100_000);
  expect(svg).toContain('30,000 steps are folded into 30 rows');
});
