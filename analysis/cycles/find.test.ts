import { expect, test } from 'vitest';
import { diagnosisOf, MUTUAL_GROUPS, ringOf } from '../../testing/source.js';

const EXCHANGE = (link) => `
  module "a" {
    source = "acme/a/aws"
    ${link}
  }
  resource "terraform_data" "b" { input = module.a.id }
`;

test('explains each step with its line', async () => {
  const { status, cycles } = await diagnosisOf(MUTUAL_GROUPS);
  expect(status).toBe('1 cycle');
  expect(cycles[0].steps[0]).toMatchObject({
    sentence: '`aws_security_group.api` needs `aws_security_group.worker.id` in `ingress.security_groups`',
    location: { file: 'main.tf', line: 8, column: 24 },
  });
});

test('gives the whole component and a shortest loop in it', async () => {
  const source = ringOf(5).replace('terraform_data.r4.id', '[terraform_data.r4.id, terraform_data.r2.id]');
  const [{ members, path }] = (await diagnosisOf(source)).cycles;
  expect(members).toHaveLength(5);
  expect(path).toEqual(['terraform_data.r2', 'terraform_data.r3']);
});

test('a loop through a missing module is only possible, and says how to settle it', async () => {
  const { status, cycles } = await diagnosisOf(EXCHANGE('peer = terraform_data.b.id'));
  expect(status).toBe('1 possible cycle');
  expect(cycles[0].fixes[0].summary).toContain('terraform init');
});

test('such a loop is certain when it holds whatever the module contains', async () => {
  expect((await diagnosisOf(EXCHANGE('depends_on = [terraform_data.b]'))).status).toBe('1 cycle');
});

test('a self-reference is a loop of one', async () => {
  expect((await diagnosisOf(ringOf(1))).cycles).toMatchObject([
    { members: ['terraform_data.r0'], path: ['terraform_data.r0'] },
  ]);
});

test('pasted error text puts its cycle first', async () => {
  const { cycles } = await diagnosisOf({
    'main.tf': MUTUAL_GROUPS + ringOf(2),
    'cycle-error.txt': 'Error: Cycle: terraform_data.r1, terraform_data.r0',
  });
  expect(cycles.map(({ reported, path }) => [reported, path[0]])).toEqual([
    [true, 'terraform_data.r0'],
    [false, 'aws_security_group.api'],
  ]);
});

test('a cycle with destroy vertices is put down to state, with no invented edge', async () => {
  const { cycles, edges } = await diagnosisOf(
    'Error: Cycle: aws_instance.a (destroy), aws_instance.a, aws_eip.b (destroy deposed 1a2b)',
  );
  expect(cycles).toMatchObject([{ phase: 'apply', path: [] }]);
  expect(cycles[0].fixes[0].summary).toMatch(/^Run `terraform plan -out=tfplan`.*from state.*create_before_destroy/);
  expect(edges).toEqual([]);
});

test('an error from other source is a note, and no cycle', async () => {
  const { status, diagnostics } = await diagnosisOf({
    'main.tf': 'locals { a = 1 }',
    'cycle-error.txt': 'Error: Cycle: a.b, a.c',
  });
  expect([status, diagnostics[0].severity]).toEqual(['No cycles', 'note']);
});
