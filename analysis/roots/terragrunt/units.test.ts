import { expect, test } from 'vitest';
import { diagnosisOf } from '../../../testing/source.js';

async function edgesOf(unit, more = {}) {
  const files = { 'vpc/terragrunt.hcl': '', 'db/terragrunt.hcl': '', 'app/terragrunt.hcl': unit, ...more };
  const { edges } = await diagnosisOf(files);
  return edges.map(({ from, to, kind, sites: [{ file, line }] }) => `${from} ${kind} ${to} at ${file}:${line}`);
}

test('a dependency is an implicit edge, and dependencies are explicit ones', async () => {
  const unit = 'dependency "vpc" { config_path = "../vpc" }\ndependencies { paths = ["../db"] }\n';
  expect((await edgesOf(unit)).sort()).toEqual([
    'app explicit db at app/terragrunt.hcl:2',
    'app implicit vpc at app/terragrunt.hcl:1',
  ]);
});

test('a path is followed through an include, a read file and locals', async () => {
  const edges = await edgesOf('include "root" { path = find_in_parent_folders("root.hcl") }\n', {
    'names.hcl': 'locals { network = "vpc" }\n',
    'root.hcl': `
      locals { names = read_terragrunt_config(find_in_parent_folders("names.hcl")) }
      dependency "vpc" { config_path = "\${get_terragrunt_dir()}/../\${local.names.locals.network}" }
    `,
  });
  expect(edges).toEqual(['app implicit vpc at root.hcl:2']);
});

test.each([
  ['disabled', 'dependency "vpc" {\n  enabled = false\n  config_path = "../vpc"\n}\n'],
  ['the output of a command', 'dependency "vpc" { config_path = run_cmd("echo", "../vpc") }\n'],
])('a dependency that is %s makes no edge', async (_, unit) => {
  expect(await edgesOf(unit)).toEqual([]);
});

test('units that need each other are a cycle', async () => {
  const { cycles } = await diagnosisOf({
    'a/terragrunt.hcl': 'dependency "b" { config_path = "../b" }\n',
    'b/terragrunt.hcl': 'dependencies { paths = ["../a"] }\n',
  });
  expect(cycles.map(({ members }) => members)).toEqual([['a', 'b']]);
});

test('a what-if elsewhere leaves a doubtful loop of units doubtful', async () => {
  const files = {
    'a/terragrunt.hcl': 'dependency "b" {\n  enabled = run_cmd("flag") == "on"\n  config_path = "../b"\n}\n',
    'b/terragrunt.hcl': 'dependencies { paths = ["../a", "../c"] }\n',
    'c/terragrunt.hcl': '',
  };
  const { status } = await diagnosisOf(files, { cuts: [{ from: 'b', to: 'c' }] });
  expect(status).toBe('1 possible cycle');
});

test.each([
  ['cannot be told', 'run_cmd("providers")', []],
  ['lacks it', '"provider \\"aws\\" {}"', ['error']],
])('an alias is missing only where that is sure: the generated text %s', async (_, contents, severities) => {
  const { findings } = await diagnosisOf({
    'terragrunt.hcl': `generate "provider" {\n  path = "provider.tf"\n  contents = ${contents}\n}\n`,
    'main.tf': 'resource "aws_vpc" "main" { provider = aws.dns }\n',
  });
  const aboutAlias = findings.filter(({ message }) => message.includes('aws.dns'));
  expect(aboutAlias.map(({ severity }) => severity)).toEqual(severities);
});

const READS_VPC = `
data "terraform_remote_state" "vpc" {
  backend = "s3"
  config  = { bucket = "state", key = "vpc" }
}
`;
const VPC = 'remote_state {\n  backend = "s3"\n  config = { bucket = "state", key = "vpc" }\n}\n';

test("a state that is read in a unit's own file makes an edge", async () => {
  const edges = await edgesOf('terraform { source = "../modules/app" }\n', {
    'vpc/terragrunt.hcl': VPC,
    'app/reads.tf': READS_VPC,
    'modules/app/main.tf': 'resource "terraform_data" "a" {}\n',
  });
  expect(edges).toEqual(['app implicit vpc at app/reads.tf:1']);
});

test("a unit whose module is missing does not get the top folder's reads", async () => {
  const edges = await edgesOf('terraform { source = "tfr:///acme/app/aws?version=1.0.0" }\n', {
    'vpc/terragrunt.hcl': VPC,
    'app/extra.tf': 'resource "terraform_data" "a" {}\n',
    'main.tf': READS_VPC,
  });
  expect(edges.filter((edge) => edge.startsWith('app '))).toEqual([]);
});

test('a what-if elsewhere offers no edit to a generated file', async () => {
  const knot = (a, b) =>
    `resource "terraform_data" "${a}" { depends_on = [terraform_data.${b}] }\nresource "terraform_data" "${b}" { input = terraform_data.${a}.id }\n`;
  const files = {
    'terragrunt.hcl': `generate "knot" {\n  path = "knot.tf"\n  contents = <<TF\n${knot('a', 'b')}TF\n}\n`,
    'main.tf': knot('c', 'd'),
  };
  const { cycles } = await diagnosisOf(files, { cuts: [{ from: 'terraform_data.c', to: 'terraform_data.d' }] });
  expect(cycles.map(({ fixes }) => fixes.map(({ kind }) => kind))).toEqual([['manual']]);
});

test.each([[{ root: { path: '../root.hcl.json' } }], [{ path: '../root.hcl.json' }]])(
  'a unit may be JSON, with the include %j',
  async (include) => {
    const edges = await edgesOf('', {
      'app/terragrunt.hcl.json': JSON.stringify({ include }),
      'root.hcl.json': '{ "locals": { "to": "vpc" }, "dependency": { "x": { "config_path": "../${local.to}" } } }',
    });
    expect(edges).toEqual(['app implicit vpc at root.hcl.json:1']);
  },
);

test('`generate` and `remote_state` may be taken from another file', async () => {
  const edges = await edgesOf('generate = read_terragrunt_config("../shared.hcl").generate', {
    'shared.hcl': `${VPC}generate "reads" {\n  path = "reads.tf"\n  contents = <<TF\n${READS_VPC}TF\n}\n`,
    'vpc/terragrunt.hcl': 'remote_state = read_terragrunt_config("../shared.hcl").remote_state',
  });
  expect(edges).toEqual(['app implicit vpc at app/terragrunt.hcl:1']);
});
