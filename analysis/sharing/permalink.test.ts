import { toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { NO_INPUTS, findSecrets, fromPermalink, toPermalink } from './index.js';

const SNAPSHOT = { ...NO_INPUTS, files: new Map([['größe.tf', '\uFEFF# 🪢\r\nlocals {}\r\n']]) };
const linkTo = (text) => `#v1:${toBase64url(deflateSync(strToU8(text)))}`;
const stored = (change) => linkTo(JSON.stringify({ ...SNAPSHOT, version: 1, files: [['main.tf', '']], ...change }));

test('gives back every byte', () => {
  expect(fromPermalink(toPermalink(SNAPSHOT))).toEqual(SNAPSHOT);
});

test.each([
  ['cut off', toPermalink(SNAPSHOT).slice(0, -12), 'damaged or cut off'],
  ['of a later format', '#v3:abc', 'newer Unknot'],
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
  ['plain source', {}, '#v1:'],
  ['a changed variable', { change: ['var.size'] }, '#v2:'],
  ['a chosen variable file', { varFiles: ['prod.tfvars'] }, '#v2:'],
  ['a Terragrunt unit', { files: new Map([['terragrunt.hcl', 'inputs = {}']]) }, '#v2:'],
  ['JSON in a .tf file', { files: new Map([['main.tf', '{}']]) }, '#v2:'],
])('writes %s in the oldest format that holds it', (_, change, prefix) => {
  const link = toPermalink({ ...SNAPSHOT, ...change });
  expect(link.slice(0, 4)).toBe(prefix);
  expect(fromPermalink(link)).toEqual({ ...SNAPSHOT, ...change });
});

test("keeps a fix's advice out of a link", () => {
  const step = { title: 'A fix', edits: [], cuts: [] };
  const simulation = [{ ...step, consequences: { costs: ['Run this script'] } }];
  expect(fromPermalink(stored({ simulation })).simulation).toEqual([step]);
});

test('finds a literal secret, and not a reference to one', () => {
  const find = (line) => findSecrets(new Map([['main.tf', `\n${line}`]]));
  expect(find('password = "correct horse"')).toMatchObject([{ line: 2 }]);
  expect(find('password = "${var.password}"')).toEqual([]);
});
