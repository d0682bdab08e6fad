import { expect, test } from 'vitest';
import { ID, readOf } from '../../../../testing/locals.js';
import { pick, show } from '../../../../testing/picking.js';
import { describeAll } from '../../../index.js';

const PATHS = ['x.json', 'a/y.json', 'a/b/z.json', 'c/w.txt', '.h/h.json', '(a|b)', '!x', 'a,b', 'a'.repeat(200)];
const FILES = Object.fromEntries(PATHS.map((path) => [`t/${path}`, '']));

/** The read waits for apply only where the pattern surely finds just these. */
const findsExactly = (pattern, paths) =>
  `try(join(" ", fileset("t", ${JSON.stringify(pattern)})), "error") == "${paths}" ? ${ID} : ""`;

test.each([
  ['**/*.json', '.h/h.json a/b/z.json a/y.json x.json'],
  ['*/*.json', '.h/h.json a/y.json'],
  ['{a,c}/*', 'a/y.json c/w.txt'],
  ['a/**', 'a/b/z.json a/y.json'],
  ['**/**/z.json', 'a/b/z.json'],
  ['**/**/*.json', '.h/h.json a/b/z.json a/y.json'],
  ['../t/*.json', 'x.json'],
  ['\\(a*b\\)', '(a|b)'],
  ['**.json', 'x.json'],
  ['[!x]*', '!x x.json'],
  ['[^xa]*', '!x (a|b)'],
  ['(a|b)', '(a|b)'],
  ['a,b', 'a,b'],
  ['{x}.json', 'x.json'],
  ['x.jso\\n', 'x.json'],
  ['*/../*.json', 'x.json'],
  ['/a//*', 'a/y.json'],
  ['{a/b,c}/*', 'error'],
  ['[a-', 'error'],
  [`{${'*a'.repeat(30)}*b,x.json}`, 'x.json'],
  [`x.json${'{,a}'.repeat(100)}`, 'x.json'],
])('%s finds what Terraform does', async (pattern, paths) => {
  expect((await readOf('', findsExactly(pattern, paths), FILES)).read).toBe('apply');
});

test('a folder whose name is a pattern is undecided', async () => {
  const { read } = await readOf('', `length(fileset("[x]", "*")) > 0 ? ${ID} : ""`, { '[x]/a': '' });
  expect(read).toBe('unknown');
});

test('searches of a library for each kind of file stay within the budget', async () => {
  const library = Array.from({ length: 400 }, (_, i) => [`t/kind_${i % 40}_of_a_long_name_${i}.json`, '']);
  const search = 'length(fileset("t", "**/kind_${i}_*.{json,json.tftpl,yml,yml.tftpl,yaml,yaml.tftpl}"))';
  const filename = `sum([for i in range(40) : ${search}]) == 400 ? ${ID} : ""`;
  expect((await readOf('', filename, Object.fromEntries(library))).read).toBe('apply');
});

const CROWD = Object.fromEntries(Array.from({ length: 5001 }, (_, i) => [`t/crowd/${i}.txt`, '']));

test.each([
  ['a/*.json', 'a/y.json', 'apply'],
  ['{a,c}/*.json', 'a/y.json', 'apply'],
  ['*/y.json', 'a/y.json', 'unknown'],
])('beside a huge folder, %s gives the same in the page', async (pattern, paths, read) => {
  const main = `resource "terraform_data" "new" {}
    locals { id = terraform_data.new.id }
    locals { held = file("t/a/y.json") }
    data "local_file" "read" { filename = ${findsExactly(pattern, paths)} }`;
  const files = Object.entries({ 'main.tf': main, ...FILES, ...CROWD }).map(([path, text]) => [`top/${path}`, text]);
  const { shown } = await show(await pick(new Map(files)));
  expect(describeAll(shown.analysis).dataSources).toMatchObject([{ read }]);
});
