import { toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { EMPTY_SNAPSHOT, findSecrets, fromPermalink, toPermalink } from './index.js';

const SNAPSHOT = { ...EMPTY_SNAPSHOT, files: new Map([['größe.tf', '\uFEFF# 🪢\r\nlocals {}\r\n']]) };
const linkTo = (text) => `#v1:${toBase64url(deflateSync(strToU8(text)))}`;
const stored = (change) => linkTo(JSON.stringify({ ...SNAPSHOT, version: 1, files: [['main.tf', '']], ...change }));

test('gives back every byte', () => {
  expect(fromPermalink(toPermalink(SNAPSHOT))).toEqual(SNAPSHOT);
});

test.each([
  ['cut off', toPermalink(SNAPSHOT).slice(0, -12), 'damaged or cut off'],
  ['of a later format', '#v2:abc', 'newer Unknot'],
  ['with a path that leaves the workspace', stored({ files: [['../main.tf', '']] }), 'damaged'],
  [
    'with an edit outside its file',
    stored({ simulation: [{ title: '', cuts: [], edits: [{ file: 'main.tf', start: 0, end: 9, text: '' }] }] }),
    'does not fit',
  ],
  ['that inflates past the limit', linkTo(' '.repeat(60 * 2 ** 20)), 'over the limit of 50 MB'],
])('refuses a link %s', (_, link, message) => {
  expect(() => fromPermalink(link)).toThrow(message);
});

test('finds a literal secret, and not a reference to one', () => {
  const find = (line) => findSecrets(new Map([['main.tf', `\n${line}`]]));
  expect(find('password = "correct horse"')).toMatchObject([{ line: 2 }]);
  expect(find('password = "${var.password}"')).toEqual([]);
});
