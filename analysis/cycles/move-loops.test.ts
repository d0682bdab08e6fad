import { expect, test } from 'vitest';
import { diagnosisOf, kindsOffered, withFix } from '../../testing/source.js';

const moved = (...moves) =>
  moves.map((move) => `moved {\n  from = ${move.split(' > ')[0]}\n  to   = ${move.split(' > ')[1]}\n}\n`).join('\n');
const withChild = (root, child = []) => ({
  'main.tf': `module "m" {\n  source = "./m"\n  for_each = toset(["z"])\n}\n${moved(...root)}`,
  'm/main.tf': `locals {}\n${moved(...child)}`,
});
const [a, b, c] = ['a', 'b', 'c'].map((name) => `terraform_data.${name}`);

// Each is what `terraform plan` says.
test.each([
  [[`${a} > ${b}`, `${b} > ${c}`], [], false],
  [[`${a} > ${b}`, `${b} > ${c}`, `${c} > ${a}`], [], true],
  [[`${a}[0] > ${a}[1]`, `${a}[1] > ${a}[0]`], [], true],
  [[`${a}[0] > ${a}["x"]`, `${a}[1] > ${a}["y"]`], [], false],
  [[`${a} > ${b}`, `${a}[0] > ${b}[0]`], [], true],
  [['module.old > module.new', 'module.new > module.old'], [], true],
  [['module.old > module.m'], [`${a} > ${b}`], false],
  [['module.m > module.m["z"]'], [`${a} > ${b}`], false],
  [[`module.m["z"].${b} > module.m["z"].${a}`], [`${a} > ${b}`], true],
])('%j in the root and %j in its module loop: %s', async (root, child, loops) => {
  expect((await diagnosisOf(withChild(root, child))).status).toBe(loops ? '1 cycle' : 'No cycles');
});

test('a move that a wider one already makes is removed', async () => {
  const source = withChild([`module.m["z"].${a}[0] > module.m["z"].${b}[0]`], [`${a} > ${b}`]);
  const { fix, files, after } = await withFix('drop-moved', source);
  expect([fix.safety, after.status]).toEqual(['safe', 'No cycles']);
  expect(files.get('main.tf')).not.toContain('moved');
  expect(files.get('m/main.tf')).toBe(source['m/main.tf']);
});

test('of a rename that was taken back, the move away from the declared name is removed', async () => {
  const { text } = await withFix(
    'drop-moved',
    `resource "terraform_data" "a" {}\n\n${moved(`${a} > ${b}`, `${b} > ${a}`)}`,
  );
  expect(text).toContain(`from = ${b}`);
  expect(text).not.toContain(`from = ${a}`);
});

test.each([
  [
    'a swap',
    `resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}\n${moved(`${a} > ${b}`, `${b} > ${a}`)}`,
  ],
  ['an instance that goes elsewhere', moved(`${a} > ${b}`, `${a}[0] > ${b}[1]`)],
  [
    'a module whose move only one call repeats',
    withChild([`module.m["z"].${a} > module.m["z"].${b}`], [`${a}[0] > ${b}[0]`]),
  ],
])('%s is left to a person', async (_, source) => {
  expect(await kindsOffered(source)).toEqual(['manual']);
});

test.each([
  ['', `${a}[0]`],
  ['count = 1', a],
])('of a change of keys that was taken back, with "%s", the move from %s stays', async (repetition, kept) => {
  const source = `resource "terraform_data" "a" { ${repetition} }\n\n${moved(`${a} > ${a}[0]`, `${a}[0] > ${a}`)}`;
  const { text } = await withFix('drop-moved', source);
  expect(text.match(/from = .*/g)).toEqual([`from = ${kept}`]);
});

test('a move inside a renamed call starts from the new name', async () => {
  const source = withChild(['module.old > module.m', `module.old["z"].${a} > module.m["z"].${b}`]);
  const { files, after } = await withFix('chain-moved', source);
  expect(after.status).toBe('No cycles');
  expect(files.get('main.tf')).toBe(source['main.tf'].replace('module.old["z"]', 'module.m["z"]'));
});

test('a move to the same address is an error', async () => {
  const { diagnostics } = await diagnosisOf(`resource "terraform_data" "a" {}\n${moved(`${a} > ${a}`)}`);
  expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining('to itself') }]);
});
