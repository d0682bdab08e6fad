import { expect, test } from 'vitest';
import { kindsOffered, withFix } from '../../../testing/source.js';

const COUNT = 'count = 2';
const FOR_EACH = 'for_each = toset(["a", "b"])';

/** The registry needs only `early`, and only `late` needs the registry. */
const reading = (input, repetition = '', more = '') => ({
  'main.tf': `
    variable "on" { default = true }
    module "node" {
      source = "./node"
      ${repetition}
      peer   = terraform_data.registry.id
    }
    resource "terraform_data" "registry" {
      input = ${input}
    }
    ${more}
  `,
  'node/main.tf': `
    variable "peer" {}
    resource "terraform_data" "early" {}
    resource "terraform_data" "late" { input = var.peer }
    output "early" { value = terraform_data.early.id }
    output "name" { value = "node" }
  `,
  'relay/main.tf': `
    variable "node" { type = object({ early = string, name = string }) }
    output "early" { value = var.node.early }
  `,
});

test('turns a splat into the one output of each instance', async () => {
  const { text, after, fix } = await withFix('narrow-reference', reading('module.node[*].early', COUNT));
  expect(text).toContain('input = [module.node[0].early, module.node[1].early]');
  expect(fix.costs.join()).toContain('keys are spelled out');
  expect(after.status).toBe('No cycles');
});

test('keeps the condition of an optional module, and so spells out no keys', async () => {
  const { text, fix } = await withFix(
    'narrow-reference',
    reading('one(module.node[*].early)', 'count = var.on ? 1 : 0'),
  );
  expect(text).toContain('input = one(var.on ? [module.node[0].early] : [])');
  expect(fix.costs.join()).not.toContain('keys are spelled out');
});

test('keeps a tuple a tuple where an argument stores its type', async () => {
  const { text, fix } = await withFix('narrow-reference', reading('module.node[*].early', 'count = var.on ? 1 : 0'));
  expect(text).toContain('input = [for value in(var.on ? [module.node[0].early] : []) : value]');
  expect(fix.safety).toBe('safe');
});

test('keeps the switch of a map, whichever way it is set', async () => {
  const source = reading('module.node[lower("A")].early', 'for_each = !var.on ? { a = 1 } : {}');
  expect((await withFix('narrow-reference', source)).text).toContain('= !var.on ? { a = module.node["a"].early } : {}');
});

test.each([
  [
    'a loop that picks one output',
    reading('[for node in module.node : node.early]', FOR_EACH),
    ['input = [module.node["a"].early, module.node["b"].early]'],
  ],
  [
    'a computed key',
    reading('module.node[lower("A")].early', FOR_EACH),
    ['node_earlys = {\n a = module.node["a"].early\n', 'input = local.node_earlys[lower("A")]\n'],
  ],
  [
    'a loop that makes a map',
    reading('{ for key, node in module.node : key => node.early }', FOR_EACH),
    ['a = { early = module.node["a"].early }', 'in local.node_outputs :'],
  ],
  [
    'an object in a local value',
    reading('local.node.early', '', 'locals { node = module.node }'),
    ['node = { early = module.node.early }'],
  ],
  [
    'an object that a variable gives a type',
    reading('module.relay.early', '', 'module "relay" {\n source = "./relay"\n node = module.node\n}'),
    ['early = module.node.early\n name = module.node.name\n'],
  ],
])('narrows %s', async (_, source, pieces) => {
  const { text, after } = await withFix('narrow-reference', source);
  for (const piece of pieces) expect(text).toContain(piece);
  expect(after.status).toBe('No cycles');
});

test.each([
  ['an object that is used whole', reading('jsonencode(module.node)')],
  [
    'keys that a variable gives',
    reading('module.node[*].early', 'count = var.size', 'variable "size" { default = 2 }'),
  ],
  ['keys that files give', reading('values(module.node)[*].early', 'for_each = fileset(".", "*.tf")')],
  ['keys that are not known', reading('module.node[*].early', 'count = var.size', 'variable "size" {}')],
])('leaves %s alone', async (_, source) => {
  const kinds = await kindsOffered(source);
  expect(kinds).not.toEqual([]);
  expect(kinds).not.toContain('narrow-reference');
});
