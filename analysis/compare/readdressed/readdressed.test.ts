import { describe, expect, test } from 'vitest';
import { analyse, filesOf } from '../../../testing/source.js';
import { createEditBuilder, editsBetween } from '../../editing/index.js';
import { outcomeOf, tryOut, Unfit } from '../../refactors/index.js';

const AROUND = `
variable "on" { default = true }
variable "zones" { type = list(string) }
variable "token" {
  type      = string
  ephemeral = true
}
provider "random" { alias = "east" }
provider "random" { alias = "west" }
resource "terraform_data" "quota" {}
resource "terraform_data" "other" {}
resource "random_integer" "port" { count = var.on ? 1 : 0 }
module "registry" { source = "acme/app/aws" }
`;

const BEFORE = `${AROUND}
resource "random_pet" "name" {
  provider   = random.west
  count      = var.on ? 1 : 0
  length     = random_integer.port[0].result
  keepers    = { file = "\${path.module}/x", net = module.registry.id }
  depends_on = [terraform_data.quota]
  lifecycle { ignore_changes = [prefix] }
  provisioner "local-exec" { command = var.token }
}
resource "terraform_data" "app" { input = [var.zones, terraform_data.other.id] }
data "local_file" "seed" { filename = "seed" }
resource "terraform_data" "last" { depends_on = [terraform_data.app] }
output "name" { value = one(random_pet.name[*].id) }
import {
  to = terraform_data.app
  id = "app"
}
`;

const CALLER = `${AROUND}
module "m" {
  source    = "./m"
  providers = { random = random.west }
  on        = var.on
  port      = random_integer.port
  folder    = path.module
  net       = module.registry.id
  zones     = var.zones
  other     = terraform_data.other.id
  quota     = terraform_data.quota.id
  token     = var.token
}
resource "terraform_data" "last" { depends_on = [module.m.app] }
output "name" { value = one(module.m.names) }
import {
  to = module.m.terraform_data.app
  id = "app"
}
moved {
  from = random_pet.name
  to   = module.m.random_pet.name
}
moved {
  from = terraform_data.app
  to   = module.m.terraform_data.app
}
`;

const MODULE = `
variable "on" {}
variable "port" {}
variable "folder" { type = string }
variable "net" {}
variable "zones" { type = list(string) }
variable "other" { type = string }
variable "quota" {}
variable "token" { ephemeral = true }
resource "random_pet" "name" {
  count      = var.on ? 1 : 0
  length     = var.port[0].result
  keepers    = { file = "\${var.folder}/x", net = var.net }
  depends_on = [var.quota]
  lifecycle { ignore_changes = [prefix] }
  provisioner "local-exec" { command = var.token }
}
resource "terraform_data" "app" { input = [var.zones, var.other] }
data "local_file" "seed" { filename = "seed" }
output "names" { value = random_pet.name[*].id }
output "app" { value = terraform_data.app.id }
`;

const intoModule = (...addresses) => new Map(addresses.map((address) => [address, `module.m.${address}`]));

async function verdictOnMove(before, after, readdresses) {
  const { files, subject } = await analyse(filesOf(before));
  const edits = editsBetween(files, filesOf(after));
  const proposal = { builder: createEditBuilder(files), safety: 'safe', risk: 0, costs: [], readdresses };
  const trial = outcomeOf(() => tryOut(subject.evaluated.examined, proposal, edits));
  if (!(trial instanceof Unfit)) return [trial.proposal.safety, ...trial.proposal.costs].join(' ');
  return `refused${trial.span ? ' with a place' : ''}: ${trial.message}`;
}

/** The verdict on a good move, after each pair of texts has been swapped in it. */
function verdict(...swaps) {
  const swapped = (text) => swaps.reduce((result, [old, fresh]) => result.replace(old, fresh), text);
  const after = { 'main.tf': swapped(CALLER), 'm/main.tf': swapped(MODULE) };
  return verdictOnMove(BEFORE, after, intoModule('random_pet.name', 'terraform_data.app', 'data.local_file.seed'));
}

test('a good move is proved, beside a module without source and variables without values', async () => {
  expect(await verdict()).toBe('safe');
});

test.each([
  ['`random_pet.name` would no longer wait for `terraform_data.quota`', ['  depends_on = [var.quota]\n', '']],
  ['`terraform_data.last` would no longer wait for `terraform_data.app`', ['[module.m.app]', '[module.m.names]']],
  ['type of `module.m.var.other` would change', ['"other" { type = string', '"other" { type = number']],
  ['would change', [/(?<="net" {}\nvariable "zones" { type = )list/, 'set']],
  ['no `moved` block would lead', [/moved {\n {2}from = random_pet[^}]*}/, '']],
  ['no `moved` block would lead', ['to   = module.m.random_pet.name', 'to   = module.m.random_pet.name[0]']],
  ['would contradict each other', [/^moved/m, 'moved {\nfrom = random_pet.x\nto = module.m.random_pet.name\n}\nmoved']],
  ['another provider configuration', ['random = random.west', 'random = random.east']],
  ['another provider configuration', ['providers = { random = random.west }', '']],
  ['would change `keepers`', ['${var.folder}', '${path.module}']],
  ['would change the instances', ['count      = var.on ? 1 : 0', 'count = 1']],
  ['would change `lifecycle`', ['[prefix]', '[keepers]']],
  ['is sensitive', ['"other" { type = string', '"other" { sensitive = true']],
  ['which is not ephemeral', ['"token" { ephemeral = true }', '"token" {}']],
  [
    'would fail when `var.on` is `false`',
    ['= random_integer.port\n', '= random_integer.port[0]\n'],
    ['port[0].r', 'port.r'],
  ],
  [
    'would put off reading `data.local_file.seed`',
    ['  source    = "./m"', 'source = "./m"\ndepends_on = [terraform_data.quota]'],
  ],
  ['would still name `terraform_data.app`', ['to = module.m.terraform_data.app', 'to = terraform_data.app']],
  ['would remove `output.name`', [/output "name" .*/, '']],
  ['another cycle', ['quota     = terraform_data.quota.id', 'quota = module.m.names']],
  ['would not be valid', ['one(module.m.names)', 'one(random_pet.name[*].id)']],
])('a broken move is refused: %s', async (words, ...swaps) => {
  const said = await verdict(...swaps);
  expect(said).toContain(words);
  expect(said).toMatch(/^refused with a place/);
});

describe('a list in the place of a tuple', () => {
  async function verdictOn(type, argument) {
    const user = (name) => `resource "${type}" "a" {\n${argument.replaceAll('IDS', name)}\n}\n`;
    const source = 'resource "random_id" "x" { count = 2 }\n';
    const record = `moved {\nfrom = ${type}.a\nto = module.m.${type}.a\n}\n`;
    const call = 'module "m" {\nsource = "./m"\nids = random_id.x[*].hex\n}\n';
    const after = {
      'main.tf': source + call + record,
      'm/main.tf': `variable "ids" { type = list(string) }\n${user('var.ids')}`,
    };
    return verdictOnMove(source + user('(random_id.x[*].hex)'), after, intoModule(`${type}.a`));
  }

  test.each([
    ['random_shuffle', 'input = concat(IDS, ["a"])'],
    ['terraform_data', 'input = [IDS[0], length(IDS), join(",", IDS), [for id in IDS : id]]'],
  ])('is the same to %s in `%s`', async (type, argument) => {
    expect(await verdictOn(type, argument)).toBe('safe');
  });

  test.each([
    ['terraform_data', 'input = IDS'],
    ['random_shuffle', 'input = IDS == [] ? ["a"] : ["b"]'],
  ])('may differ to %s in `%s`', async (type, argument) => {
    expect(await verdictOn(type, argument)).not.toBe('safe');
  });
});

test('an earlier move must still work for a state that has an older name of its module', async () => {
  const moved = (from, to) => `moved {\nfrom = module.${from}\nto = ${to}\n}\n`;
  const rest = `resource "terraform_data" "x" {}\n${moved('b.terraform_data.x', 'terraform_data.x')}`;
  const files = (name, records) => ({
    'main.tf': `module "${name}" { source = "./m" }\n${rest}${records}`,
    'm/main.tf': '',
  });
  const [before, after] = [files('b', moved('a', 'module.b')), files('a', moved('b', 'module.a'))];
  expect(await verdictOnMove(before, after, new Map([['module.b', 'module.a']]))).toContain(
    'from `module.a.terraform_data.x`',
  );
});

test('a part of each instance of a call may cross in the place of all', async () => {
  const source =
    'variable "on" {}\nmodule "s" {\nsource = "acme/s/aws"\nfor_each = var.on ? toset(["a"]) : toset([])\n}\n';
  const user = (all) => `resource "terraform_data" "a" { input = [for one in ${all} : one.bucket.arn] }\n`;
  const call =
    'module "m" {\nsource = "./m"\nall = { for key, item in module.s : key => { bucket = item.bucket } }\n}\n';
  const record = 'moved {\nfrom = terraform_data.a\nto = module.m.terraform_data.a\n}\n';
  const after = { 'main.tf': source + call + record, 'm/main.tf': `variable "all" {}\n${user('var.all')}` };
  expect(await verdictOnMove(source + user('module.s'), after, intoModule('terraform_data.a'))).toBe('safe');
});

test('a new object is refused', async () => {
  expect(await verdict(['output "app"', 'resource "terraform_data" "more" {}\noutput "app"'])).toContain('would add');
});

test.each([
  ['a type for a value of unknown type', ['"net" {}', '"net" { type = string }']],
  ['another value that only an apply knows', ['random_pet.name[*].id', 'random_pet.name[*].separator']],
  ['another id to import', ['id = "app"', 'id = "other"']],
])('%s is not called safe', async (_, ...swaps) => {
  expect(await verdict(...swaps)).toMatch(/^unverified/);
});
