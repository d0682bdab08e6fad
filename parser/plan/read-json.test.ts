import { expect, test } from 'vitest';
import { readPlanJson } from './read-json.js';

const change = (address) => ({ address, change: { actions: ['create'] } });
const declared = (...addresses) => ({
  root_module: { resources: addresses.map((address) => ({ address, provider_config_key: 't' })) },
});
const outlineOf = (plan, files) => readPlanJson('plan.json', JSON.stringify({ format_version: '1.2', ...plan }), files);

test.each([
  ['says that it is complete', { complete: true, configuration: declared('t.a') }, undefined],
  ['says that it is not', { complete: false }, true],
  ['stopped at an error', { complete: true, errored: true }, true],
  ['has every resource', { resource_changes: [change('t.a')], configuration: declared('t.a', 'data.t.b') }, undefined],
  ['lacks a resource', { resource_changes: [change('t.a')], configuration: declared('t.a', 't.b') }, true],
  ['may lack an instance', { resource_changes: [change('t.a[0]')], configuration: declared('t.a') }, true],
  [
    'lacks an object of the state',
    { prior_state: { values: { root_module: { resources: [{ address: 't.old', provider_name: 't' }] } } } },
    true,
  ],
])('the limits of a plan that %s', (_, plan, expected) => {
  expect(outlineOf(plan).hasUnstatedLimits).toBe(expected);
});

test.each([
  [{ terraform_version: '1.15.5', complete: true }, 'terraform'],
  [{ terraform_version: '1.5.7' }, 'terraform'],
  [{ terraform_version: '1.11.5' }, 'tofu'],
  [
    { configuration: { provider_config: { t: { name: 't', full_name: 'registry.opentofu.org/hashicorp/t' } } } },
    'tofu',
  ],
])('%j was written by %s', (plan, program) => {
  expect(outlineOf(plan).program).toBe(program);
});

test('only the variables that differ from what a bare run gets are named', () => {
  const plan = {
    variables: { same: { value: [1] }, other: { value: 2 }, inFile: { value: { a: -1 } }, overridden: { value: 1 } },
    configuration: {
      root_module: {
        variables: { same: { default: [1] }, other: { default: 1 }, inFile: {}, overridden: { default: 1 } },
      },
    },
  };
  const files = new Map([['terraform.tfvars', 'inFile = { a = -1 }\noverridden = 2']]);
  expect(outlineOf(plan, files).variables).toEqual(['other', 'overridden']);
});

const documentOf = (address) =>
  JSON.stringify({
    format_version: '1.2',
    resource_changes: [change(address)],
    prior_state: { format_version: '1.0' },
  });
const ONE = documentOf('t.a');

test.each([
  ['in a log', `INFO starts\n12:00 STDOUT tofu: ${ONE}\r\nINFO ends`],
  ['that a wrapper repeats', `[command]terraform show\n${ONE}\n::debug::stdout: ${ONE.replace('t.a', 't.%25')}%0A`],
  ['with its keys in another order', ONE.replace('{', '{"errored":false,')],
  ['over many lines', JSON.stringify(JSON.parse(ONE), null, 2)],
])('JSON %s is read', (_, text) => {
  expect(readPlanJson('plan.json', text).changes).toMatchObject([{ address: 't.a' }]);
});

test('of several plans in one file, none is taken for the whole', () => {
  expect(() => readPlanJson('all.json', `${ONE}\n${documentOf('t.b')}\n`)).toThrow('holds the JSON of 2 plans');
});

const replaced = (fields) => ({ address: 't.a', change: { actions: ['delete', 'create'], ...fields } });

test.each([
  [['disk'], {}],
  [['disk', 0, 'name'], { forcedByPart: ['disk'], forcedByKnownPart: ['disk'] }],
  [['disk', 0, 'image'], { forcedByPart: ['disk'] }],
  [['disk', { member: 'of a set' }], {}],
])('a replacement that %j forces keeps %j of that path', (path, expected) => {
  const planned = replaced({
    before: { disk: [{ name: 'old', image: 'x' }] },
    after: { disk: [{ name: 'new' }] },
    after_unknown: { disk: [{ image: true }] },
    replace_paths: [path],
  });
  const [{ forcedBy, forcedByPart, forcedByKnownPart }] = outlineOf({ resource_changes: [planned] }).changes;
  expect({ forcedBy, forcedByPart, forcedByKnownPart }).toEqual({ forcedBy: ['disk'], ...expected });
});

test('only the drift that a change undoes is kept, by name', () => {
  const found = { size: 2, tags: {}, age: 9 };
  const { changes } = outlineOf({
    resource_changes: [replaced({ before: found, after: { size: 1, tags: { a: 'b' }, age: 9 } }), change('t.b')],
    resource_drift: [
      { address: 't.a', change: { actions: ['update'], before: { size: 1, tags: null, age: 8 }, after: found } },
      { address: 't.b', change: { actions: ['delete'], before: {}, after: null } },
    ],
  });
  expect(changes).toMatchObject([{ drifted: ['size'] }, { isVanished: true }]);
});
