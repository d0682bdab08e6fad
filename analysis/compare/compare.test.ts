import { describe, expect, test } from 'vitest';
import { analyse, filesOf } from '../../testing/source.js';
import { compare } from './index.js';

async function differences(before, after, { intent, variableFiles = {} } = {}) {
  const [old, current] = await Promise.all([before, after].map((source) => analyse(filesOf(source), { root: '.' })));
  const revisions = {
    before: old.subject.evaluated.examined,
    after: current.subject.evaluated.examined,
    variableFiles: () => new Map(Object.entries(variableFiles)),
  };
  return [...compare(revisions, intent)];
}

const kindsOf = async (...args) => [...new Set((await differences(...args)).map(({ kind }) => kind))];

const DECLARATIONS = `
variable "on" { default = true }
variable "name" { default = "app" }
variable "teams" { default = ["dev"] }
variable "token" {
  default   = "app"
  sensitive = true
}
resource "terraform_data" "one" { input = "one" }
resource "terraform_data" "some" {
  count = var.on ? 1 : 0
  input = "some-\${count.index}"
}
module "team" {
  source   = "./part"
  for_each = toset(var.teams)
  name     = each.key
}
module "site" {
  source   = "./part"
  for_each = var.on ? { main = 1 } : {}
  name     = each.key
}
`;
const PART = 'variable "name" { type = string }\noutput "name" { value = var.name }\n';
const giving = (input, more = '') => ({
  'main.tf': `${DECLARATIONS}\nresource "terraform_data" "reader" { input = ${input} }\n${more}\n`,
  'part/main.tf': PART,
});

describe('expressions', () => {
  test.each([
    ['a lifted value', '"${var.name}-x"', 'local.x', 'locals { x = "${var.name}-x" }'],
    ['an argument that is read back', 'terraform_data.one.input', '"one"'],
    ['a file under another path', 'file("${path.module}/a/${var.name}")', 'file("b/../a/${var.name}")'],
    ['a member of an object', '{ a = var.name, b = 2 }.a', 'var.name'],
    ['a template in parts', '"a-${"b-${var.name}"}"', '"a-b-${var.name}"'],
    [
      'instances under their switch',
      '[for site in module.site : site.name]',
      'var.on ? [module.site["main"].name] : []',
    ],
    ['an instance that had to exist', 'terraform_data.some[0].input', '"some-0"'],
    [
      'a guarded instance that still fails',
      'try(terraform_data.some[0].input, "")',
      'try([for i in range(var.on ? 1 : 0) : "some-${i}"][0], "")',
    ],
  ])('%s is the same', async (_, before, after, more) => {
    expect(await differences(giving(before), giving(after, more))).toEqual([]);
  });

  test.each([
    ['a default in the place of its variable', 'var.name', '"app"'],
    ['keys that came from a variable', '[for team in module.team : team.name]', '[module.team["dev"].name]'],
    ['an instance without its switch', '[for site in module.site : site.name]', '[module.site["main"].name]'],
    ['a guarded instance that no longer fails', 'try(terraform_data.some[0].input, "")', 'try("some-0", "")'],
    ['an instance that may not exist', '"some-0"', 'terraform_data.some[0].input'],
    ['a number in the place of its text', 'tostring(1)', '1'],
    ['the files of today', 'fileset(".", "*.tf")', 'toset(["main.tf"])'],
    ['a list in the place of a set', 'toset(var.teams)', 'var.teams'],
  ])('%s is not', async (_, before, after) => {
    expect(await differences(giving(before), giving(after))).toContainEqual({
      kind: 'unproved',
      id: 'terraform_data.reader',
      argument: 'input',
    });
  });

  test('a name that may be null is not the name that the provider then makes up', async () => {
    const queue = (name) => `
      variable "name" { default = null }
      resource "aws_sqs_queue" "jobs" { name = var.name }
      output "name" { value = ${name} }`;
    expect(await kindsOf(queue('aws_sqs_queue.jobs.name'), queue('var.name'))).toEqual(['unproved', 'changed']);
  });

  test('values that need each other end the proof, and prove nothing', async () => {
    const loop = 'locals {\na = local.b\nb = local.a\n}';
    expect(await kindsOf(giving('local.a', loop), giving('"x"', loop))).toEqual(['unproved']);
  });
});

describe('evaluation', () => {
  const changed = async (...args) => (await differences(...args)).find(({ kind }) => kind === 'changed')?.setting;

  test('names the variable file that tells two values apart', async () => {
    const variableFiles = { 'dev.tfvars': 'name = "app"', 'prod.tfvars': 'name = "shop"' };
    expect(await changed(giving('var.name'), giving('"app"'), { variableFiles })).toEqual({
      kind: 'file',
      path: 'prod.tfvars',
    });
  });

  test.each([
    ['flips a boolean', 'var.on ? 1 : 2', '1', ['on', 'false']],
    ['empties a collection', 'length(var.teams)', '1', ['teams', '[]']],
  ])('%s', async (_, before, after, value) => {
    expect(await changed(giving(before), giving(after))).toEqual({ kind: 'probe', values: new Map([value]) });
  });

  test('a value that is lifted out of a block must not fail when that is switched off', async () => {
    const source = (input, more = '') => `
      variable "on" { default = true }
      variable "settings" { default = { name = "app" } }
      resource "terraform_data" "app" {
        count = var.on ? 1 : 0
        input = ${input}
      }
      ${more}`;
    const lifted = source('local.name', 'locals { name = var.settings.name }');
    expect(await differences(source('var.settings.name'), lifted)).toContainEqual(
      expect.objectContaining({ kind: 'fails', id: 'local.name' }),
    );
  });

  test('a count that a new wait makes unknown counts, even behind a switch that is off', async () => {
    const source = (wait) => `
      variable "on" { default = false }
      resource "terraform_data" "build" {}
      data "local_file" "list" {
        filename = "list.txt"
        ${wait}
      }
      resource "terraform_data" "each" { count = var.on ? length(data.local_file.list.content) : 0 }`;
    expect(await kindsOf(source(''), source('depends_on = [terraform_data.build]'))).toEqual(['unknown-count']);
  });
});

test.each([
  ['is no longer hidden', 'var.token', 'nonsensitive(var.token)', 'unproved'],
  ['loses its mark', 'sensitive(var.name)', 'var.name', 'sensitivity'],
  ['gains a mark', 'var.name', 'sensitive(var.name)', 'sensitivity'],
])('a value that %s differs', async (_, before, after, kind) => {
  expect(await kindsOf(giving(before), giving(after))).toEqual([kind]);
});

test('a call must still give what its module needs', async () => {
  const after = { ...giving('1'), 'part/main.tf': `${PART}variable "zone" {}` };
  expect(await differences(giving('1'), after)).toContainEqual({
    kind: 'missing-input',
    id: 'module.team',
    argument: 'zone',
  });
});

test('a resource that is gone, and an argument that was not meant to move, differ', async () => {
  const before = 'resource "terraform_data" "a" { input = 1 }\nresource "terraform_data" "b" {}';
  const after = 'resource "terraform_data" "a" {}';
  expect(await kindsOf(before, after)).toEqual(['unproved', 'removed']);
  expect(await kindsOf(before, after, { intent: { moves: ['input'] } })).toEqual(['removed']);
});

test.each([
  ['local_file', 'filename = "a.txt"', 'local_file', 'filename = "a.txt"', true],
  ['local_file', 'filename = "${terraform.workspace}.txt"', 'local_file', 'filename = "b.txt"', true],
  ['local_file', 'filename = "a.txt"', 'terraform_data', 'provisioner "local-exec" { command = "make" }', true],
  ['aws_subnets', '', 'aws_subnet', '', true],
  ['aws_lb', '', 'helm_release', '', true],
  ['aws_ami', '', 'aws_vpc', '', false],
  ['local_file', 'filename = "a.txt"', 'local_file', 'filename = "b.txt"', undefined],
  ['aws_region', '', 'aws_vpc', '', undefined],
  ['aws_vpc', '', 'random_pet', '', undefined],
])(
  'a lookup of %s (%s) that stops waiting for %s (%s): likely harm is %s',
  async (type, asks, creator, makes, isLikely) => {
    const source = (wait) =>
      `resource "${creator}" "made" {\n${makes}\n}\ndata "${type}" "read" {\n${asks}\n${wait}\n}`;
    const [lost] = await differences(source(`depends_on = [${creator}.made]`), source(''));
    expect(lost?.isLikely).toBe(isLikely);
  },
);

test.each([
  ['metadata { name = data.aws_iam_role.found.arn }', ['metadata.name']],
  ['metadata { labels = { role = data.aws_iam_role.found.arn } }', []],
  ['metadata { name = data.aws_iam_role.found.name }', []],
])('where a read comes to wait, %s is replaced through %j', async (body, expected) => {
  const source = (wait) => `
    resource "terraform_data" "first" {}
    data "aws_iam_role" "found" {
      name = "app"
      ${wait}
    }
    resource "kubernetes_config_map_v1" "reader" {
      ${body}
    }
  `;
  const found = await differences(source(''), source('depends_on = [terraform_data.first]'));
  const replacing = found.filter(({ kind }) => kind === 'replaced-when-deferred');
  expect(replacing.map(({ argument }) => argument)).toEqual(expected);
});
