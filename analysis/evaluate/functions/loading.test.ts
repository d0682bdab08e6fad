import { afterEach, beforeEach, expect, test, vi } from 'vitest';

const UNIT_FILES = '../../roots/terragrunt/configuration.js';

// A library stays loaded, so each test imports the modules anew.
beforeEach(() => void vi.resetModules());
afterEach(() => void vi.restoreAllMocks());

async function edgesBetweenRoots(source) {
  const { ALL_ROOTS } = await import('../../index.js');
  const { diagnosisOf } = await import('../../../testing/source.js');
  return (await diagnosisOf(source, { root: ALL_ROOTS })).edges.map(({ from, to }) => `${from} ${to}`);
}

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

test.each([
  ['templatefile("count.tftpl", {})', '1'],
  ['templatestring(local.template, {})', NEEDS_LIBRARY],
])('%s gets the library that only its template calls', async (call, earlierTemplate) => {
  const { analyse, summarise } = await import('../../index.js');
  const main = `${countedBy(call)}\nlocals { template = file("count.tftpl") }`;
  const filesWith = (template) => new Map(Object.entries({ 'main.tf': main, 'count.tftpl': template }));
  const earlier = await analyse(filesWith(earlierTemplate));
  const edited = await analyse(filesWith(NEEDS_LIBRARY), {}, earlier.modules);
  expect(summarise(edited).dataSources).toMatchObject([{ hasInstances: false }]);
});

test('a unit is evaluated once when it needs no library', async () => {
  const opening = vi.spyOn(await import(UNIT_FILES), 'openUnitFile');
  const { readUnits } = await import('../../roots/terragrunt/index.js');
  const units = await readUnits(['app'], () => 'dependencies { paths = ["../vpc"] }');
  expect(units.get('app').dependencies).toMatchObject([{ folder: 'vpc' }]);
  expect(opening).toHaveBeenCalledOnce();
});

test('a file that one library leads a unit to may need another', async () => {
  const edges = await edgesBetweenRoots({
    'vpc/terragrunt.hcl': '',
    'app/terragrunt.hcl': `include "root" { path = base64decode("${btoa('../root.hcl')}") }`,
    'root.hcl': 'dependencies { paths = yamldecode("[../vpc]") }',
  });
  expect(edges).toEqual(['app vpc']);
});
