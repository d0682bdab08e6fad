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
