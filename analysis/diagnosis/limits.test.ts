import { expect, test } from 'vitest';
import { diagnosisOf, MUTUAL_GROUPS, ringOf } from '../../testing/source.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const levels = (depth, calls) =>
  Object.fromEntries(
    times(depth, (i) => [
      i ? `m${i}/main.tf` : 'main.tf',
      times(calls, (j) => `module "c${j}" { source = "${i ? '..' : '.'}/m${i + 1}" }\n`).join(''),
    ]),
  );

test.each([
  ['50 MB', () => ' '.repeat(51 * 2 ** 20)],
  ['10,000 files', () => Object.fromEntries(times(10_001, (i) => [`f${i}.tf`, '']))],
  ['200 levels of nesting', () => `locals { a = ${'['.repeat(100_000)} }`],
  ['200 levels of nesting', () => ({ 'main.tf.json': `{"locals":{"a":${'['.repeat(100_000)}` })],
  ['32 levels of modules', () => levels(40, 1)],
  ['500,000 nodes', () => levels(12, 10)],
])('refuses more than %s', async (limit, source) => {
  await expect(diagnosisOf(source(), { root: '.' })).rejects.toThrow(`over the limit of ${limit}`);
});

test.each([
  ['The input is empty', ' \n'],
  ['is binary', 'PK\u0003\u0004\0\0'],
  ['holds no Terraform block', 'Dear team,\nplease see below.'],
  ['terraform plan -out=tfplan', { 'terraform.tfstate': '{"version":4,"terraform_version":"1.9.0"}' }],
  ['-type=plan -draw-cycles', { 'graph.dot': '' }],
])('names the cause: %s', async (message, source) => {
  await expect(diagnosisOf(source)).rejects.toThrow(message);
});

test('a ring of 50,000 resources is one cycle', async () => {
  expect((await diagnosisOf(ringOf(50_000))).cycles.map(({ path }) => path.length)).toEqual([50_000]);
});

test('300 resources that all refer to each other are one cycle with a loop of two', async () => {
  const others = (i) => times(300, (j) => `terraform_data.r${j}.id`).filter((_, j) => j !== i);
  const { cycles } = await diagnosisOf(
    times(300, (i) => `resource "terraform_data" "r${i}" { input = [${others(i)}] }\n`).join(''),
  );
  expect(cycles.map(({ members, path }) => [members.length, path.length])).toEqual([[300, 2]]);
});

test('an expression of 20,000 terms keeps every site', async () => {
  const { edges } = await diagnosisOf(`locals {\n a = 1\n b = ${times(20_000, () => 'local.a').join(' + ')}\n}`);
  expect(edges[0].sites).toHaveLength(20_000);
});

test('a module that calls itself is an error', async () => {
  expect((await diagnosisOf('module "again" { source = "./" }')).diagnostics[0].message).toContain('never ends');
});

test('names from the object prototype are names like any other', async () => {
  const source =
    'resource "constructor" "__proto__" { toString = constructor.valueOf.id }\nresource "constructor" "valueOf" { __proto__ = constructor.__proto__.constructor }';
  expect((await diagnosisOf(source)).cycles[0].members).toEqual(['constructor.__proto__', 'constructor.valueOf']);
});

test('a syntax error that may hide a cycle gives "Cannot tell"', async () => {
  const { status, counts, diagnostics } = await diagnosisOf(
    MUTUAL_GROUPS.replace('[aws_security_group.api.id]', '[aws_security_group.'),
  );
  expect([status, counts.resources, diagnostics[0].severity]).toEqual(['Cannot tell', 2, 'error']);
});

test('a .tf.json file that opens with a comment is called invalid JSON', async () => {
  const { diagnostics } = await diagnosisOf({ 'main.tf.json': '// generated\n{"locals":{"a":1}}' });
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining('not valid JSON'), location: { line: 1 } }]);
});
