import { expect, test } from 'vitest';
import { analyse } from '../../testing/source.js';
import { recordedCases } from '../../testing/cases.js';
import { describeAll, fixAll } from '../index.js';

const knotted = recordedCases('cycles').filter(({ fix }) => fix);
const resourcesOf = ({ graph }) => graph.nodes.filter(({ kind }) => kind === 'resource').map(({ id }) => id);
const commentsOf = (files) => [...files.values()].flatMap((text) => text.match(/(?<=^\s*)#.*/gm) ?? []);

test.each(knotted)('$name is offered $fix', async ({ files, fix, unsound = [] }) => {
  const { cycles } = describeAll(await analyse(files, { root: '.' }));
  const kinds = cycles.flatMap(({ fixes }) => fixes.map(({ kind }) => kind));
  expect(kinds).toContain(fix);
  expect(kinds.filter((kind) => unsound.includes(kind))).toEqual([]);
});

test.each(knotted.filter(({ fix }) => fix !== 'manual'))('$name is untied whole', async ({ files }) => {
  const before = await analyse(files, { root: '.' });
  const { result, steps } = await fixAll(before, { unsafe: true });
  expect(result.cycles).toEqual([]);
  expect(result.diagnostics).toEqual([]);
  // A comment inside a lookup goes when the lookup does.
  if (steps.every(({ kind }) => kind !== 'read-directly'))
    expect(commentsOf(result.files)).toEqual(expect.arrayContaining(commentsOf(files)));
  if (steps.every(({ kind }) => kind !== 'split-root'))
    expect(resourcesOf(result)).toEqual(expect.arrayContaining(resourcesOf(before)));
});

test.each(knotted.filter(({ fix }) => fix !== 'manual'))('$name keeps CRLF and a BOM', async ({ files }) => {
  const onWindows = (clean, known = clean) =>
    new Map(
      [...clean].map(([path, text]) => [path, (known.has(path) ? '\uFEFF' : '') + text.replace(/\r?\n/g, '\r\n')]),
    );
  const fixed = async (source) => (await fixAll(await analyse(source, { root: '.' }), { unsafe: true })).result.files;
  expect(await fixed(onWindows(files))).toEqual(onWindows(await fixed(files), files));
});
