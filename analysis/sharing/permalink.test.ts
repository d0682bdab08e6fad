import { toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { NO_INPUTS, fromPermalink, selectedIds, selectionOf, toPermalink } from './index.js';

const INPUTS = { ...NO_INPUTS, files: new Map([['größe.tf', '\uFEFF# 🪢\r\nlocals {}\r\n']]) };
const linkTo = (text) => `#v1:${toBase64url(deflateSync(strToU8(text)))}`;
const stored = (change) => linkTo(JSON.stringify({ ...INPUTS, version: 1, files: [['main.tf', '']], ...change }));

test('gives back every byte', () => {
  expect(fromPermalink(toPermalink(INPUTS))).toEqual(INPUTS);
});

test.each([
  ['cut off', toPermalink(INPUTS).slice(0, -12), 'damaged or cut off'],
  ['of a later format', '#v4:abc', 'newer Unknot'],
  ['with a path that leaves the workspace', stored({ files: [['../main.tf', '']] }), 'damaged'],
  ['that inflates past the limit', linkTo(' '.repeat(60 * 2 ** 20)), 'over the limit of 50 MB'],
])('refuses a link %s', (_, link, message) => {
  expect(() => fromPermalink(link)).toThrow(message);
});

test('opens the text of a link whose simulation does not fit', () => {
  const simulation = [{ title: '', cuts: [], edits: [{ file: 'main.tf', start: 0, end: 9, text: '' }] }];
  const opened = fromPermalink(stored({ files: [['main.tf', '# a']], simulation }));
  expect(opened).toMatchObject({ files: new Map([['main.tf', '# a']]), simulation: [], hasLostSimulation: true });
});

test.each([
  ['a changed variable', { change: ['var.size'] }],
  ['a chosen variable file', { varFiles: ['prod.tfvars'] }],
  ['the folder that was opened', { folder: 'infra', isFragment: false }],
  [
    'the kind of a cut',
    { simulation: [{ title: '', edits: [], cuts: [{ from: 'a.b', to: 'c.d', kind: 'explicit' }] }] },
  ],
  ['an edge of any kind', { selection: { kind: 'edge', path: ['a.b', 'c.d'] } }],
  ['one of two parallel edges', { selection: { kind: 'edge', path: ['a.b', 'c.d'], edgeKind: 'explicit' } }],
  ['several selected nodes', { selection: { kind: 'node', id: 'a.b', others: ['c.d', 'module.e'] } }],
  ['JSON in a .tf file', { files: new Map([['main.tf', '{}']]) }],
])('gives back %s', (_, change) => {
  expect(fromPermalink(toPermalink({ ...INPUTS, ...change }))).toEqual({ ...INPUTS, ...change });
});

test('holds the last 1,000 of more selected nodes', () => {
  const ids = Array.from({ length: 1500 }, (_, i) => `a.b${i}`);
  const { selection } = fromPermalink(toPermalink({ ...INPUTS, selection: selectionOf(ids) }));
  expect(selectedIds(selection)).toEqual(ids.slice(500));
});

test("keeps a fix's advice out of a link", () => {
  const step = { title: 'A fix', edits: [], cuts: [] };
  const simulation = [{ ...step, consequences: { costs: ['Run this script'] } }];
  expect(fromPermalink(stored({ simulation })).simulation).toEqual([step]);
});
