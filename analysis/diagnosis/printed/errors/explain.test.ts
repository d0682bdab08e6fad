import { describe, expect, test } from 'vitest';
import { API_IS_OFF, diagnosisBeside, errorOn, errorText, filesBeside, KEY_RING } from '../../../../testing/errors.js';
import { diagnose, MUTUAL_GROUPS, withFix } from '../../../../testing/source.js';
import { errorEntriesOf, toMarkdown } from '../../../formats/index.js';
import { fails } from '../../diagnose.js';

const NO_SOURCE = new Map();
const planOf = (address) =>
  `Terraform planned the following actions, but then encountered a problem:\n\n  # ${address} will be created\n  + resource "x" "y" {\n    }\n\nPlan: 1 to add, 0 to change, 0 to destroy.\n`;

describe('an unknown for_each', () => {
  const source = (keys) => `
    variable "on" {
      default = false
    }

    resource "terraform_data" "a" {
      for_each = toset(["x"])
    }

    resource "terraform_data" "b" {
      for_each = ${keys}
    }
  `;
  const UNKNOWN = 'toset([for each in terraform_data.a : each.id])';
  const text = errorText('Invalid for_each argument', {
    block: 'resource "terraform_data" "b"',
    line: 90,
    detail: 'The "for_each" set includes values derived from resource attributes that cannot be determined until apply',
  });

  test('alone has its meaning, a remedy, and what to add', async () => {
    const { error } = await diagnosisBeside(NO_SOURCE, text);
    expect(error).toMatchObject({ kind: 'unknown-count', title: '`for_each` is not known at plan time' });
    expect(error.wanted).toContain('Add the configuration');
  });

  test.each(['first-apply', 'steady'])('finds its finding though lines have moved, in the %s', async (scenario) => {
    expect((await diagnosisBeside(source(UNKNOWN), text, { scenario })).finding.rule).toBe('unknown-count');
  });

  test('is mended by its fix', async () => {
    const { after } = await withFix('known-keys', filesBeside(source(UNKNOWN), text));
    expect(after.reported[0].isMended).toBe(true);
    expect(fails(after)).toBe(false);
  });

  test('is not mended where a default only switches it off', async () => {
    const { error } = await diagnosisBeside(source(`var.on ? ${UNKNOWN} : []`), text);
    expect(error.isMended).toBe(false);
    expect(error.chain.at(-1).node).toBe('terraform_data.a');
  });
});

describe('a race with a build', () => {
  const SOURCE = `
    resource "terraform_data" "build" {
      provisioner "local-exec" {
        command = "mkdir -p dist && echo hi > dist/a.txt"
      }
    }

    data "archive_file" "code" {
      type        = "zip"
      source_dir  = "dist"
      output_path = "code.zip"
    }

    resource "aws_lambda_function" "api" {
      source_code_hash = data.archive_file.code.output_base64sha256
      role             = "r"
    }
  `;
  const MISSING = errorOn('data.archive_file.code', 'Archive creation error', 'could not archive missing directory');
  const changed = (attribute) =>
    errorText('Provider produced inconsistent final plan', {
      detail: `When expanding the plan for aws_lambda_function.api to include new values, provider "aws" produced an invalid new value for .${attribute}: was null`,
    });

  test('explains the attribute that comes from the archive, and no other', async () => {
    expect((await diagnosisBeside(SOURCE, changed('source_code_hash'))).finding.rule).toBe('plan-time-race');
    expect((await diagnosisBeside(SOURCE, changed('role'))).finding).toBeUndefined();
    expect((await diagnosisBeside(SOURCE, changed('tags_all'))).finding).toBeUndefined();
  });

  test.each(['add-depends-on', 'data-to-resource'])('is mended by %s where the plan failed', async (kind) => {
    const { after } = await withFix(kind, filesBeside(SOURCE, planOf('terraform_data.build') + MISSING));
    expect(after.reported[0]).toMatchObject({ kind: 'inconsistent-plan', isMended: true });
  });

  test('is not mended by a wait where the read failed during apply', async () => {
    const { after } = await withFix(
      'add-depends-on',
      filesBeside(
        SOURCE,
        `terraform_data.build: Creating...\nterraform_data.build: Creation complete after 1s\ndata.archive_file.code: Reading...\n${MISSING}`,
      ),
    );
    expect(after.reported[0].isMended).toBe(false);
  });

  test('names what writes the folder of a fileset, and is mended once the call is gone', async () => {
    const text = errorText('Error in function call', {
      block: 'output "files"',
      detail: 'Call to function "fileset" failed: function returned an inconsistent result.',
    });
    const said = async (value) =>
      (await diagnosisBeside(`${SOURCE}\n    output "files" {\n value = ${value}\n}`, text)).error;
    expect((await said('fileset("dist", "*")')).explanation).toContain('`terraform_data.build` writes');
    expect((await said('["a.txt"]')).isMended).toBe(true);
  });
});

test('a provider leads to what it is configured from, even with no address', async () => {
  const source = (host) => `
    resource "aws_eks_cluster" "main" {}
    data "aws_eks_cluster" "other" {}
    provider "kubernetes" {
      host = ${host}.endpoint
    }
    resource "kubernetes_namespace" "app" {}
  `;
  const summary = 'Get "http://localhost/api/v1/namespaces/app": dial tcp [::1]:80: connect: connection refused';
  const bare = await diagnosisBeside(source('aws_eks_cluster.main'), errorText(summary));
  expect(bare.finding.rule).toBe('provider-from-resource');
  const read = await diagnosisBeside(
    source('data.aws_eks_cluster.other'),
    errorOn('kubernetes_namespace.app', summary),
  );
  expect(read.error.kind).toBe('provider-unconfigured');
  expect(read.error.chain.at(-1).node).toBe('data.aws_eks_cluster.other');
});

test('a lookup leads to what creates the object', async () => {
  const source = (name) => `
    resource "aws_iam_role" "app" {
      name = "app"
    }
    data "aws_iam_role" "app" {
      name = "${name}"
    }
  `;
  const text = errorOn('data.aws_iam_role.app', 'reading IAM Role (app): NoSuchEntity');
  expect((await diagnosisBeside(source('app'), text)).finding.rule).toBe('read-back');
  expect((await diagnosisBeside(source('other'), text)).error.chain.at(-1).node).toBe('aws_iam_role.app');
});

test('a loop of moves is its cycle, until it is gone', async () => {
  const move = (from, to) => `moved {\n  from = x_y.${from}\n  to   = x_y.${to}\n}\n`;
  const text = errorText('Cyclic dependency in move statements', {
    detail: 'They are:\n  - main.tf:1,1: x_y.a[*] → x_y.b[*]',
  });
  const looped = await diagnosisBeside(move('a', 'b') + move('b', 'a'), text);
  expect(looped.error).toMatchObject({ kind: 'move-cycle', cycle: looped.cycles[0].id });
  expect((await diagnosisBeside(move('a', 'b'), text)).error.isMended).toBe(true);
});

describe('Terragrunt', () => {
  const units = (inApp = '', inNet = '') => ({
    'app/terragrunt.hcl': `dependency "net" {\n  config_path = "../net"\n  ${inApp}\n}\n`,
    'app/main.tf': 'variable "id" {}\n',
    'net/terragrunt.hcl': inNet,
    'net/main.tf': 'output "id" {\n  value = 1\n}\n',
  });
  const LOOP = '08:36:44.967 ERROR  cycle detected during queue construction\n';
  const UNAPPLIED =
    'ERRO[0002] /x/net/terragrunt.hcl is a dependency of /x/app/terragrunt.hcl but detected no outputs.\n';

  test.each(['*', 'app'])('has its loop in %s, until it is gone', async (root) => {
    const looped = await diagnosisBeside(units('', 'dependency "app" {\n  config_path = "../app"\n}\n'), LOOP, {
      root,
    });
    expect(looped.error).toMatchObject({ kind: 'cycle', cycle: looped.cycles[0].id });
    expect((await diagnosisBeside(units(), LOOP, { root })).error.isMended).toBe(true);
  });

  test.each([
    ['', false],
    ['mock_outputs = { id = 1 }', true],
    ['mock_outputs = { id = 1 }\n  mock_outputs_allowed_terraform_commands = ["validate"]', false],
  ])('leads to the dependency block with %j', async (mocks, isMended) => {
    const { error } = await diagnosisBeside(units(mocks), UNAPPLIED, { root: 'app' });
    expect(error).toMatchObject({ kind: 'missing-output', isMended, source: { file: 'app/terragrunt.hcl', line: 2 } });
  });
});

test('a printed cycle has its entry in the data, and is told only as a cycle', async () => {
  const diagnosis = await diagnosisBeside(
    MUTUAL_GROUPS,
    'Error: Cycle: aws_security_group.api, aws_security_group.worker\n',
  );
  expect(diagnosis.error).toMatchObject({ kind: 'cycle', cycle: diagnosis.cycles[0].id });
  expect(errorEntriesOf([diagnosis])).toEqual([]);
});

test('forty instances are one entry, and their finding is told once', async () => {
  const errors = Array.from({ length: 40 }, (_, i) => errorOn(`google_kms_key_ring.records[${i}]`, API_IS_OFF));
  const diagnosis = await diagnose(
    filesBeside(KEY_RING, errors.join('') + errorText('Error acquiring the state lock')),
  );
  expect(diagnosis.reported).toHaveLength(41);
  expect(errorEntriesOf([diagnosis]).map(({ count }) => count)).toEqual([40, 1]);
  const markdown = toMarkdown(diagnosis);
  expect(markdown.match(/does not wait for/g)).toHaveLength(1);
  expect(markdown).toContain('40 instances');
});
