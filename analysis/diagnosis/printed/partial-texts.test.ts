import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';
import { toMarkdown } from '../../formats/index.js';

const alone = (...lines) => diagnosisOf({ 'log.txt': lines.join('\n') });
const still = (name, time) => `x_y.${name}: Still creating... [${time} elapsed]`;

test('a step that fell silent is not what took the time', async () => {
  const slow = ['x_y.slow: Creating...', still('slow', '10s'), 'x_y.slow: Creation complete after 19s'];
  const { timeline } = await alone('x_y.bad: Creating...', ...slow);
  expect(timeline.criticalPath).toEqual(['x_y.slow']);
  expect(timeline.notes[0]).toMatch(/^`x_y.bad` fell silent.*2>&1/);
});

test('an excerpt claims no more time than it shows', async () => {
  const { timeline } = await alone(still('a', '5m0s'), still('b', '5m10s'), still('a', '5m10s'));
  expect(timeline.headline).toContain('at least 5 min 10 s');
});

test('a plain log does not show how soon a step failed', async () => {
  const { timeline } = await alone('x_y.a: Creating...', '\nError: no');
  expect(timeline.headline).toBe('The apply failed, and the log does not show after how long');
});

test('an interruption is one line, and has no suspects', async () => {
  const steps = ['x_y.a: Creating...', 'x_y.b: Creating...', still('a', '10s'), 'Interrupt received.'];
  const diagnosis = await alone(...steps, '\nError: execution halted', '\nError: context canceled\n\n  with x_y.a,');
  expect(diagnosis.reported.map(({ kind, suspects }) => [kind, suspects])).toEqual(Array(2).fill(['other', undefined]));
  expect(diagnosis.timeline.headline).toBe('The apply ran for at least 10 s and was interrupted');
  expect(toMarkdown(diagnosis)).toContain('2 errors only say that the run was interrupted');
});

test('a plan that cannot be read is not said to change nothing', async () => {
  const { plan } = await alone('Terraform will perform the following actions:', '', 'something new');
  expect(plan.headline).toBe('The text does not show what the plan changes');
});
