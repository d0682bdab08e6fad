import { expect, test } from 'vitest';
import { filesOf } from '../../testing/source.js';
import { NO_INPUTS } from '../sharing/index.js';
import { choose, createWorkbench, redo, simulate, typeText, undo } from './index.js';

const stepWith = (title) => ({ title, cuts: [], edits: [{ file: 'dev/main.tf', start: 0, end: 0, text: title }] });
const stack = (bench, ...titles) => simulate(bench, { revision: bench.revision, steps: titles.map(stepWith) });
const titlesOf = ({ simulation }) => simulation.map(({ title }) => title);

function withTwoFixes() {
  const files = filesOf({ 'dev/main.tf': '', 'prod/main.tf': '' });
  const typed = typeText(createWorkbench({ ...NO_INPUTS, files, root: 'dev' }), 'prod/main.tf', '# typed');
  return stack(stack(typed, 'a'), 'b');
}

test('stacked fixes are set aside for another root, and are there again on coming back', () => {
  const elsewhere = choose(withTwoFixes(), { root: 'prod' });
  const back = choose(elsewhere, { root: 'dev' });
  expect([elsewhere, back, undo(back)].map(titlesOf)).toEqual([[], ['a', 'b'], ['a']]);
});

test('Undo on the other root restores them, and takes back nothing else', () => {
  const restored = undo(choose(withTwoFixes(), { root: 'prod' }));
  expect([restored.root, titlesOf(restored), restored.files.get('prod/main.tf')]).toEqual([
    'dev',
    ['a', 'b'],
    '# typed',
  ]);
});

test('fixes that came together are one step', () => {
  const earlier = undo(stack(withTwoFixes(), 'c', 'd', 'e'));
  expect([earlier, redo(earlier)].map((bench) => titlesOf(bench).join(''))).toEqual(['ab', 'abcde']);
});
