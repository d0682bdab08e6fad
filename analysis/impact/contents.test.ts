import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';
import { impactNotes } from '../formats/index.js';

const impactOf = async (source, ...replace) => (await diagnosisOf(source, { replace })).impact;
const gone = ({ effects }) => effects.filter(({ effect }) => effect === 'goes-with-container').map(({ id }) => id);

const GROUP = 'azurerm_resource_group.main';
const azure = (name, features = '') => ({
  'main.tf': `
    variable "env" {}
    provider "azurerm" {
      features {
        ${features}
      }
    }
    provider "azurerm" { alias = "other" }
    locals { group = ${name} }
    resource "azurerm_resource_group" "main" { name = local.group }
    resource "azurerm_storage_account" "referring" {
      resource_group_name = azurerm_resource_group.main.name
      lifecycle { prevent_destroy = true }
    }
    resource "azurerm_storage_container" "child" { storage_account_id = azurerm_storage_account.referring.id }
    resource "azurerm_role_assignment" "grandchild" { scope = azurerm_storage_container.child.id }
    resource "azurerm_public_ip" "naming" { resource_group_name = ${name} }
    resource "azurerm_public_ip" "beside" { resource_group_name = "\${azurerm_resource_group.main.name}-2" }
    resource "azurerm_public_ip" "abroad" {
      provider            = azurerm.other
      resource_group_name = local.group
    }
    module "inner" {
      source = "./inner"
      group  = azurerm_resource_group.main
    }
  `,
  'inner/main.tf': `
    variable "group" {}
    resource "azurerm_public_ip" "passed" { resource_group_name = var.group.name }
  `,
});

test.each(['"shop"', '"${var.env}-shop"', 'format("%s-shop", terraform.workspace)'])(
  'a group named %s takes what refers to it or names it, and their children',
  async (name) => {
    expect(gone(await impactOf(azure(name), GROUP)).sort()).toEqual([
      'azurerm_public_ip.naming',
      'azurerm_role_assignment.grandchild',
      'azurerm_storage_account.referring',
      'azurerm_storage_container.child',
      'module.inner.azurerm_public_ip.passed',
    ]);
  },
);

test('the provider refuses unless it is told not to, and `prevent_destroy` stops nothing', async () => {
  const guarded = await impactOf(azure('"shop"'), GROUP);
  expect(guarded.containers).toMatchObject([{ id: GROUP, deletion: 'refused' }]);
  expect(guarded.preventDestroy).toEqual([]);
  expect(impactNotes(guarded)[0]).toMatch(/still contains Resources.*not protect `azurerm_storage_account.referring`/);
  const open = azure('"shop"', 'resource_group { prevent_deletion_if_contains_resources = false }');
  expect((await impactOf(open, GROUP)).containers).toMatchObject([{ deletion: 'deleted' }]);
});

test('only the replaced instance takes its contents, and what is replaced anyway stays so', async () => {
  const source = `
    resource "kubernetes_namespace_v1" "team" {
      for_each = toset(["a", "b"])
      metadata { name = each.key }
    }
    resource "kubernetes_secret_v1" "a" {
      metadata { namespace = kubernetes_namespace_v1.team["a"].metadata[0].name }
    }
    resource "kubernetes_secret_v1" "b" {
      metadata { namespace = "b" }
    }
    resource "helm_release" "a" { namespace = "a" }
    resource "helm_release" "anew" { namespace = "a" }
    resource "kubernetes_manifest" "a" { manifest = { metadata = { namespace = "a" } } }
  `;
  const impact = await impactOf(source, 'kubernetes_namespace_v1.team["a"]', 'helm_release.anew');
  expect(gone(impact).sort()).toEqual(['helm_release.a', 'kubernetes_manifest.a', 'kubernetes_secret_v1.a']);
  expect(impact.changesNothing).toBe(false);
});

test.each([
  ['null', ['refused']],
  ['"DELETE"', ['deleted']],
  ['var.policy', ['unknown']],
  ['"ABANDON"', []],
])('a project with the policy %s', async (policy, deletions) => {
  const source = `
    variable "policy" {}
    provider "google" { project = "shop" }
    resource "google_project" "main" {
      project_id      = "shop"
      deletion_policy = ${policy}
    }
    resource "google_pubsub_topic" "referring" { project = google_project.main.project_id }
    resource "google_pubsub_topic" "by_default" {}
    resource "google_pubsub_topic" "abroad" { project = "other" }
    resource "google_folder" "above" {}
  `;
  const impact = await impactOf(source, 'google_project.main');
  expect(impact.containers.map(({ deletion }) => deletion)).toEqual(deletions);
  const contents = deletions.length ? ['google_pubsub_topic.by_default', 'google_pubsub_topic.referring'] : [];
  expect(gone(impact).sort()).toEqual(contents);
});

test.each([
  ['azurerm_virtual_network', 'name', 'azurerm_subnet', 'virtual_network_name'],
  ['google_sql_database_instance', 'name', 'google_sql_user', 'instance'],
  [
    'google_iam_workload_identity_pool',
    'workload_identity_pool_id',
    'google_iam_workload_identity_pool_provider',
    'workload_identity_pool_id',
  ],
  ['aws_s3_bucket', 'bucket', 'aws_s3_bucket_versioning', 'bucket'],
  ['aws_iam_role', 'name', 'aws_iam_role_policy_attachment', 'role'],
])('%s takes along the children that know it by a name that stays', async (parent, name, child, place) => {
  const source = `
    resource "${parent}" "main" { ${name} = "shop" }
    resource "${child}" "referring" { ${place} = ${parent}.main.${name} }
    resource "${child}" "naming" { ${place} = "shop" }
    resource "${child}" "other" { ${place} = "other" }
  `;
  expect(gone(await impactOf(source, `${parent}.main`)).sort()).toEqual([`${child}.naming`, `${child}.referring`]);
});

test('a network of the same name in another group is another network', async () => {
  const source = `
    resource "azurerm_virtual_network" "main" {
      name                = "hub"
      resource_group_name = "a"
    }
    resource "azurerm_subnet" "other" {
      virtual_network_name = "hub"
      resource_group_name  = "b"
    }
  `;
  expect(gone(await impactOf(source, 'azurerm_virtual_network.main'))).toEqual([]);
});

test.each([
  ['', /deletes what is in it.*`module.db` is given its name/],
  ['resource "azurerm_public_ip" "p" { resource_group_name = "shop" }', /deletes at least 1 resource/],
])('a module without source that is given the name probably has contents: %s', async (more, note) => {
  const source = `
    resource "azurerm_resource_group" "main" { name = "shop" }
    module "db" {
      source              = "acme/db/azurerm"
      resource_group_name = azurerm_resource_group.main.name
    }
    module "namesake" {
      source = "acme/db/azurerm"
      name   = "shop"
    }
    ${more}
  `;
  const { containers } = await impactOf(source, GROUP);
  expect(containers).toMatchObject([{ calls: ['module.db'], explanation: expect.stringMatching(note) }]);
});
