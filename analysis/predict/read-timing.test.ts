import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const readOf = async (source, options) => (await diagnosisOf(source, options)).dataSources[0];

const THROUGH_A_LOCAL = `
  resource "random_id" "suffix" { byte_length = 4 }
  locals { path = "out-\${random_id.suffix.hex}" }
  data "local_file" "report" { filename = local.path }
  resource "terraform_data" "upload" { input = data.local_file.report.content }
`;

test('gives the chain down to the cause, and what becomes unknown', async () => {
  const read = await readOf(THROUGH_A_LOCAL);
  expect(read).toMatchObject({ read: 'apply', reason: 'config_unknown' });
  expect(read.because).toEqual(['data.local_file.report', 'local.path', 'random_id.suffix']);
  expect(read.chain.map(({ location }) => location.line)).toEqual([3, 3, 2]);
  expect(read.knownAfterApply).toMatchObject([{ node: 'terraform_data.upload', attribute: 'input' }]);
});

test('follows the scenario', async () => {
  expect((await readOf(THROUGH_A_LOCAL, { scenario: 'steady' })).read).toBe('plan');
  expect((await readOf(THROUGH_A_LOCAL, { replace: ['random_id.suffix'] })).read).toBe('apply');
  expect((await readOf(THROUGH_A_LOCAL, { replace: ['terraform_data.upload'] })).read).toBe('plan');
});

test('says unknown, and why, behind a module with no source', async () => {
  const read = await readOf(`
    module "network" { source = "acme/network/aws" }
    data "aws_vpc" "main" { id = module.network.vpc_id }
  `);
  expect(read.read).toBe('unknown');
  expect(read.explanation).toContain('the source of `module.network` is missing');
});

test('finishes locals that double a string sixty times', async () => {
  const doubling = Array.from({ length: 60 }, (_, i) => `s${i + 1} = "\${local.s${i}}\${local.s${i}}"`).join('\n');
  const read = await readOf(`locals {\ns0 = "x"\n${doubling}\n}\ndata "local_file" "f" { filename = local.s60 }`);
  expect(read.read).toBe('plan');
});

test('samples a count of a million', async () => {
  const read = await readOf(`
    resource "terraform_data" "many" { count = 1000000 }
    data "local_file" "f" { filename = terraform_data.many[999999].id }
  `);
  expect(read).toMatchObject({ read: 'apply', reason: 'config_unknown' });
});

test('follows a chain of locals longer than the call stack is deep', async () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => `l${i + 1} = local.l${i}`).join('\n');
  const read = await readOf(
    `locals {\nl0 = timestamp()\n${chain}\n}\ndata "local_file" "f" { filename = local.l20000 }`,
  );
  expect(read.read).toBe('apply');
});

// Each answer is Terraform 1.15.5's, or "unknown" where the source cannot tell.
test.each([
  ['anytrue([local.unknown == "", true])', 'plan'],
  ['alltrue([false, local.unknown == ""])', 'plan'],
  ['alltrue([true, local.unknown == ""])', 'apply'],
  ['index(["a", local.unknown], "a")', 'plan'],
  ['terraform_data.empty.output', 'plan'],
  ['terraform_data.object.output.a', 'apply'],
  ['length(terraform_data.object.output)', 'plan'],
  ['length(local.unknown[*])', 'unknown'],
  ['issensitive(sensitive(local.unknown))', 'unknown'],
  ['0.1 + 0.2 == 0.3 ? "k" : local.unknown', 'plan'],
  ['coalesce(1, "a") == "1" ? "k" : local.unknown', 'plan'],
])('%s is read at: %s', async (expression, phase) => {
  const read = await readOf(`
    resource "terraform_data" "empty" {}
    resource "terraform_data" "object" { input = { a = 1 } }
    locals {
      unknown = terraform_data.empty.id
      value   = ${expression}
    }
    data "local_file" "f" { filename = jsonencode(local.value) }
  `);
  expect(read.read).toBe(phase);
});

test.each([
  ['timestamp()', '[triggers["a"]]', '', 'plan'],
  ['timestamp()', '[triggers.a]', '', 'apply'],
  ['timestamp()', 'all', 'ignore_changes = [triggers["b"]]', 'plan'],
  ['timestamp()', '[triggers]', 'ignore_changes = []', 'plan'],
  ['plantimestamp()', '[]', '', 'apply'],
  ['formatdate("YYYY", plantimestamp())', '[]', '', 'unknown'],
])(
  'steady, behind a trigger of %s that ignores %s, overridden by "%s": %s',
  async (trigger, ignored, override, phase) => {
    const source = {
      'main.tf': `
      resource "null_resource" "step" {
        triggers = { a = ${trigger} }
        lifecycle { ignore_changes = ${ignored} }
      }
      data "local_file" "f" { depends_on = [null_resource.step] }
    `,
      'override.tf': `resource "null_resource" "step" {\n  lifecycle { ${override} }\n}`,
    };
    expect((await readOf(source, { scenario: 'steady' })).read).toBe(phase);
  },
);

test('depends_on an ephemeral resource defers nothing', async () => {
  const read = await readOf(`
    resource "terraform_data" "a" {}
    ephemeral "random_password" "p" { length = length(terraform_data.a.id) }
    data "local_file" "f" { depends_on = [ephemeral.random_password.p] }
  `);
  expect(read.read).toBe('plan');
});
