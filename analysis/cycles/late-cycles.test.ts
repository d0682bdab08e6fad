import { expect, test } from 'vitest';
import { diagnosisOf } from '../../testing/source.js';

const membersOf = async (source) => (await diagnosisOf(source)).cycles.map(({ members }) => members.toSorted());

const triggering = (event, extra = '') => `
  resource "terraform_data" "app" {
    ${extra}
    lifecycle {
      action_trigger {
        events  = [${event}]
        actions = [action.local_command.notify]
      }
    }
  }
  action "local_command" "notify" {
    config {
      command = terraform_data.app.id
    }
  }`;

test.each(['before_create', 'before_update'])('an action that runs %s cannot read its own resource', async (event) => {
  expect(await membersOf(triggering(event))).toEqual([['action.local_command.notify', 'terraform_data.app']]);
});

test('an action that runs afterwards, or for no instance, makes no cycle', async () => {
  const { cycles, edges, diagnostics } = await diagnosisOf(triggering('after_create'));
  expect([cycles, diagnostics]).toEqual([[], []]);
  expect(edges).toContainEqual(
    expect.objectContaining({ from: 'action.local_command.notify', to: 'terraform_data.app' }),
  );
  expect(await membersOf(triggering('before_create', 'count = 0'))).toEqual([]);
});

test.each([
  ['"${terraform_data.node[0].id} ${terraform_data.node[1].id}"', 1],
  ['"${terraform_data.node[0].id} ${terraform_data.node[0].output}"', 0],
])('a provisioner that runs %s', async (command, cycles) => {
  const source = `resource "terraform_data" "node" {\n count = 2\n provisioner "local-exec" {\n command = ${command}\n}\n}`;
  expect(await membersOf(source)).toHaveLength(cycles);
});

test('the key of a provider instance is a reference, in a resource and in a module call', async () => {
  const key = (input) =>
    `resource "terraform_data" "key" {\n input = ${input}\n}\nprovider "random" {\n alias = "by"\n}\n`;
  const inResource = 'resource "random_id" "a" {\n provider = random.by[terraform_data.key.output]\n}';
  expect(await membersOf(key('random_id.a.hex') + inResource)).toEqual([['random_id.a', 'terraform_data.key']]);
  const call = 'module "m" {\n source = "./m"\n providers = { random = random.by[terraform_data.key.output] }\n}';
  expect(
    await membersOf({ 'main.tf': key('module.m.o') + call, 'm/main.tf': 'output "o" { value = 1 }' }),
  ).toHaveLength(1);
});

test('an output that does not exist stands for the whole module', async () => {
  const calling = (output) => ({
    'main.tf': `module "m" {\n source = "./m"\n in = terraform_data.a.id\n}\nresource "terraform_data" "a" {\n input = module.m.${output}\n}`,
    'm/main.tf': 'variable "in" {}\noutput "host" { value = 1 }',
  });
  expect(await membersOf(calling('host'))).toEqual([]);
  expect((await membersOf(calling('hots')))[0]).toContain('module.m (close)');
});

test('a placeholder is not counted as a resource', async () => {
  const { counts } = await diagnosisOf('resource "a" "b" {\n c = a.misspelt.id\n}');
  expect(counts.resources).toBe(1);
});

test('the key in an import’s `to` is waited for, as in OpenTofu', async () => {
  const members = await membersOf(`
    resource "terraform_data" "a" { for_each = { k = 1 } }
    locals { k = terraform_data.a["k"].id }
    import {
      to = terraform_data.a[local.k]
      id = "x"
    }`);
  expect(members).toEqual([['local.k', 'terraform_data.a']]);
});
