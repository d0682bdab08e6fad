import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../../testing/source.js';

const reading = (expression) => `
  locals {
    ids = {
      network = terraform_data.network.id
      server  = terraform_data.server.id
    }
  }
  resource "terraform_data" "network" {}
  resource "terraform_data" "server" { input = ${expression} }
`;

test('gives the early member a local of its own, and keeps the bundle whole', async () => {
  const { text, after } = await withFix('split-value', reading('local.ids["network"]'));
  expect(text).toContain('ids_network = terraform_data.network.id');
  expect(text).toContain('network = local.ids_network');
  expect(text).toContain('input = local.ids_network');
  expect(after.status).toBe('No cycles');
});

test('does not split a bundle that is read whole', async () => {
  expect(await kindsOffered(reading('jsonencode(local.ids)'))).toEqual(['manual']);
});

test.each([
  ['a module that only this root calls', '../elsewhere', true],
  ["no module that another root's variable file names", '../shared', false],
])('splits a variable of %s', async (_, where, isOffered) => {
  const kinds = await kindsOffered({
    'app/main.tf': `
      module "m" {
        source = "../shared"
        ids    = { early = "a", late = terraform_data.late.id }
      }
      resource "terraform_data" "late" { input = module.m.id }
    `,
    'shared/main.tf': `
      variable "ids" {}
      resource "terraform_data" "first" { input = var.ids.early }
      resource "terraform_data" "second" { input = var.ids.late }
      output "id" { value = terraform_data.first.id }
    `,
    'other/main.tf': 'variable "where" {}\nmodule "m" { source = var.where }',
    'other/terraform.tfvars': `where = "${where}"`,
  });
  expect(kinds.includes('split-value')).toBe(isOffered);
});

test.each([
  ['3', 'unverified'],
  ['"3"', 'safe'],
])('a `map(any)` that is left with %s makes the split %s', async (replicas, safety) => {
  const { fix } = await withFix('split-value', {
    'main.tf': `module "app" {
  source = "./app"
  cfg    = { replicas = ${replicas}, peer = terraform_data.dns.id }
}
resource "terraform_data" "dns" { input = module.app.id }
`,
    'app/main.tf': `variable "cfg" { type = map(any) }
resource "terraform_data" "srv" { input = jsonencode(var.cfg.replicas) }
resource "terraform_data" "link" { input = var.cfg.peer }
output "id" { value = terraform_data.srv.id }
`,
  });
  expect(fix.safety).toBe(safety);
});

test('an object that loses its only member is left as `{}`', async () => {
  const { files } = await withFix('split-value', {
    'main.tf': `module "a" {
  source = "./m"
  cfg    = { name = "a", peer = terraform_data.dns.id }
}
module "b" {
  source = "./m"
  cfg    = { peer = "b" }
}
resource "terraform_data" "dns" { input = module.a.id }
`,
    'm/main.tf': `variable "cfg" { type = object({ name = optional(string), peer = string }) }
resource "terraform_data" "link" { input = var.cfg.peer }
output "id" { value = var.cfg.name }
`,
  });
  expect(files.get('main.tf')).toContain('cfg    = {}\n');
});
