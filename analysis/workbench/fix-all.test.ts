import { expect, test } from 'vitest';
import { fixCycles } from '../../api/analysis.js';
import { readFiles } from '../../testing/cases.js';
import { analyse, filesOf } from '../../testing/source.js';
import { applyEdits } from '../index.js';
import { fixAll } from './fix-all.js';

const range = (length) => Array.from({ length }, (_, i) => i);
const rule = (other, port) =>
  `  ingress {\n    from_port = ${port}\n    to_port = ${port}\n    protocol = "tcp"\n    security_groups = [aws_security_group.${other}.id]\n  }\n`;
const group = (name, rules) => `resource "aws_security_group" "${name}" {\n  name = "${name}"\n${rules.join('')}}\n`;

const pairs = range(12).map(
  (i) => group(`a${i}`, [rule(`b${i}`, 1000 + i)]) + group(`b${i}`, [rule(`a${i}`, 2000 + i)]),
);
const knot = range(48).map((i) =>
  group(`g${i}`, [rule(`g${(i + 1) % 48}`, 1000 + i), rule(`g${(i + 47) % 48}`, 2000 + i)]),
);
const portsIn = (files) => [...files.get('main.tf').matchAll(/from_port += (\d+)/g)].map(([, port]) => port).sort();

test.each([
  ['many small cycles', pairs],
  ['one big knot', knot],
])('%s: fixed in a few rounds, with steps that apply one after another and keep every rule', async (_name, blocks) => {
  const files = filesOf(blocks.join('\n'));
  let rounds = 0;
  const { steps, result } = await fixAll(await analyse(files), { shouldGoOn: async () => ++rounds > 0 });
  expect(result.cycles).toEqual([]);
  expect(rounds).toBeLessThan(steps.length / 2);
  expect(steps.reduce((edited, { edits }) => applyEdits(edited, edits), files)).toEqual(result.files);
  expect(portsIn(result.files)).toEqual(portsIn(files));
});

test('a kind that is not allowed is not applied in bulk either', async () => {
  const start = await analyse(filesOf(pairs.join('\n')));
  const { steps } = await fixAll(start, { isAllowed: ({ kind }) => kind !== 'split-binding' });
  expect(steps.filter(({ kind }) => kind === 'split-binding')).toEqual([]);
});

test('a fix that is not safe is named and left, unless it is asked for', async () => {
  const files = readFiles('cases/expected/sameness/risky-fix-needs-asking/files');
  expect(await fixCycles(files)).toMatchObject({ patch: '', left: [{ safety: 'moves-state' }], cyclesLeft: 1 });
  expect(await fixCycles(files, { unsafe: true })).toMatchObject({ fixes: [{ kind: 'split-root' }], cyclesLeft: 0 });
});
