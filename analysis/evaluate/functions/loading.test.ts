import { expect, test } from 'vitest';
import { parseHcl } from '../../../parser/index.js';
import { diagnosisOf } from '../../../testing/source.js';
import { ALL_ROOTS } from '../../index.js';
import { librariesFor, loadFunctions } from './loading.js';

async function edgesBetweenRoots(source) {
  return (await diagnosisOf(source, { root: ALL_ROOTS })).edges.map(({ from, to }) => `${from} ${to}`);
}

const librariesOf = (code) => parseHcl('main.tf', code).calls.flatMap((call) => librariesFor([call]));

test.each([
  ['# see regex()\na = "yamldecode(x)"', 0],
  ['a = replace(var.a, "-", "_")', 0],
  ['a = replace(var.a, "/-/", "_")', 1],
  ['a = replace(var.a, var.pattern, "_")', 1],
  ['a = core::regex("a", "a")', 1],
])('%j needs %i libraries', (code, count) => expect(librariesOf(code)).toHaveLength(count));

test('a call of any function that a library has loads it', async () => {
  const all = await loadFunctions(librariesOf('a = templatefile("a", {})'));
  expect(all.size).toBeGreaterThan(30);
  for (const name of all.keys())
    expect((await loadFunctions(librariesOf(`a = ${name}(x, y)`))).has(name), name).toBe(true);
});

test('a state key may be computed by a library', async () => {
  const edges = await edgesBetweenRoots({
    'network/main.tf': 'terraform {\n  backend "s3" { key = "0cc175b9c0f1b6a831c399e269772661" }\n}',
    'app/main.tf': 'data "terraform_remote_state" "network" {\n  backend = "s3"\n  config = { key = md5("a") }\n}',
  });
  expect(edges).toEqual(['app network']);
});

const NEEDS_LIBRARY = '${base64decode("MA==")}';
const countedBy = (text) => `
  resource "terraform_data" "new" {}
  data "terraform_remote_state" "read" {
    count   = tonumber(${text})
    backend = terraform_data.new.id
  }
`;

test.each(['templatefile("count.tftpl", {})', 'templatestring(local.template, {})'])(
  '%s gets the library that only its template calls',
  async (call) => {
    const main = `${countedBy(call)}\nlocals { template = file("count.tftpl") }`;
    const { dataSources } = await diagnosisOf({ 'main.tf': main, 'count.tftpl': NEEDS_LIBRARY });
    expect(dataSources).toMatchObject([{ hasInstances: false }]);
  },
);

test('a file that one library leads a unit to may need another', async () => {
  const edges = await edgesBetweenRoots({
    'vpc/terragrunt.hcl': '',
    'app/terragrunt.hcl': `include "root" { path = base64decode("${btoa('../root.hcl')}") }`,
    'root.hcl': 'dependencies { paths = yamldecode("[../vpc]") }',
  });
  expect(edges).toEqual(['app vpc']);
});
