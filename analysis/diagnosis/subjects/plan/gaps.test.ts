import { unzipSync, zipSync } from 'fflate';
import { PbfWriter } from 'pbf';
import { expect, test } from 'vitest';
import { planBytes, SECRET } from '../../../../testing/plans.js';
import { diagnose } from '../../../../testing/source.js';
import { openPlan } from '../../../index.js';

const HEALTHY = 'replacement-spreads';
const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => message).join('\n');

/** Protobuf, from fields by number. */
function message(fields) {
  const writer = new PbfWriter();
  for (const [field, value] of Object.entries(fields)) {
    if (typeof value === 'number') writer.writeVarintField(Number(field), value);
    else writer.writeBytesField(Number(field), typeof value === 'string' ? Buffer.from(value) : message(value));
  }
  return writer.finish();
}

/** A healthy plan file with more fields, or with other entries. */
async function fileWith(fields, edit = () => ({})) {
  const entries = unzipSync(planBytes(HEALTHY));
  const tfplan = Buffer.concat([entries.tfplan, message(fields)]);
  return diagnose(await openPlan('tfplan', zipSync({ ...entries, tfplan, ...edit(entries) })));
}

const BY_TOFU = () => ({ '.terraform.lock.hcl': Buffer.from('# Maintained by "tofu init".') });
const removal = (fields) => ({ 3: { 13: 't.x', 9: { 1: 5 }, ...fields } });

test.each([[{}], [{ 21: 'noon' }], [removal({ 10: SECRET })]])('a plan file with %j has no cycles', async (fields) => {
  expect((await fileWith(fields)).status).toBe('No cycles');
});

test.each([
  [{ 20: 1 }, 'stopped at an error'],
  [{ 5: 't.x' }, '`-target` for `t.x`'],
  [{ 14: '1.3.9' }, 'version 1.3.9'],
  [{ 14: '2.0.0' }, 'version 2.0.0'],
  [{ 17: 7 }, 'mode 7'],
  [{ 77: SECRET }, 'field 77'],
  [{ 6: 't.x' }, 'field 6'],
  [{ 27: { 2: { 13: 't.x' } } }, 'leaves `t.x` to a later one'],
  [{ 30: { 6: { 1: 't.x', 2: 5 } } }, 'trigger event 5 for `t.x`'],
  [removal({ 9: { 1: 10 } }), 'action 10 for `t.x`'],
  [removal({ 9: { 1: 5, 40: SECRET } }), 'field 40 for `t.x`'],
  [removal({ 12: 14 }), 'reason 14 for `t.x`'],
  [removal({ 30: 1 }), 'field 30 for `t.x`'],
])('a plan file of Terraform with %j is not called clean', async (fields, named) => {
  const diagnosis = await fileWith(fields);
  expect(diagnosis.status).toBe('Cannot tell');
  expect(messagesOf(diagnosis)).toContain(named);
  expect(JSON.stringify(diagnosis)).not.toContain(SECRET);
});

test('the same numbers mean what OpenTofu says in its plan', async () => {
  const { changes } = await fileWith(removal({ 9: { 1: 10, 2: { 1: '\x01' } }, 12: 16 }), BY_TOFU);
  expect(changes.at(-1)).toMatchObject({
    actions: ['forget', 'create'],
    reason: 'forgot_because_lifecycle_destroy_in_config',
  });
});

test('an unknown field of the state is named', async () => {
  const diagnosis = await fileWith({}, ({ tfstate }) => ({
    tfstate: Buffer.from(String(Buffer.from(tfstate)).replace('"schema_version"', '"goes_last":true,$&')),
  }));
  expect(diagnosis.status).toBe('Cannot tell');
  expect(messagesOf(diagnosis)).toContain('state field `goes_last`');
});

const change = (address, actions, fields) => ({ address, change: { actions }, ...fields });
const resource = (address, fields) => ({ address, provider_config_key: 't', ...fields });
const reading = (...references) => ({ expressions: { input: { references } } });

function jsonWith(fields, beside = {}) {
  const plan = {
    format_version: '1.2',
    terraform_version: '1.15.5',
    complete: true,
    resource_changes: [change('t.a', ['create'])],
    configuration: { root_module: { resources: [resource('t.a')] } },
    ...fields,
  };
  return diagnose(new Map([['plan.json', JSON.stringify(plan)], ...Object.entries(beside)]));
}

const replacing = (provider) => ({
  prior_state: {
    values: { root_module: { resources: [{ address: 't.a', provider_name: 't', depends_on: ['u.b'] }] } },
  },
  resource_changes: [change('t.a', ['delete', 'create']), change('u.b', ['delete', 'create'])],
  configuration: {
    provider_config: { t: { name: 't' }, u: { name: 'u', ...provider } },
    root_module: { resources: [resource('t.a', reading('local.name')), resource('u.b', { provider_config_key: 'u' })] },
  },
});

const REMOVED_BEHIND_ALIAS = {
  resource_changes: [change('t.a', ['update']), change('u.old', ['delete'])],
  prior_state: {
    values: {
      root_module: {
        resources: [
          { address: 't.a', provider_name: 't', depends_on: ['u.old'] },
          { address: 'u.old', provider_name: 'u' },
        ],
      },
    },
  },
  configuration: {
    provider_config: { 'u.west': { name: 'u', alias: 'west', ...reading('t.a.id') } },
    root_module: { resources: [resource('t.a')] },
  },
};

const checking = (reference) => ({
  checks: [{ address: { kind: 'check', module: 'module.m' } }],
  resource_changes: [change('t.a', ['create']), change('module.m.data.t.probe', ['read'])],
  configuration: {
    root_module: {
      resources: [resource('t.a', reading(reference))],
      module_calls: { m: { module: { resources: [resource('data.t.probe')] } } },
    },
  },
});

/** As OpenTofu writes it, which does not say whether it is complete. It creates only `t.a`. */
const silentWith = (...more) => ({
  complete: undefined,
  configuration: { root_module: { resources: [resource('t.a'), ...more] } },
});

function silentWithCall(fields, ...created) {
  const m = { module: { resources: [resource('t.b'), resource('t.c')] }, ...fields };
  return {
    complete: undefined,
    resource_changes: created.map((address) => change(address, ['create'])),
    configuration: { root_module: { module_calls: { m } } },
  };
}

test.each([
  ['is plain', {}],
  ['replaces what reads a local value', replacing({})],
  ['has a check that nothing waits for', checking('var.x')],
  ['lacks what may have no instances', silentWith(resource('t.b', { count_expression: { references: ['var.n'] } }))],
  ['lacks what has none', silentWith(resource('t.b', { count_expression: { constant_value: 0 } }))],
  ['lacks a lookup', silentWith(resource('data.t.b'))],
  ['lacks a call that may have no instances', silentWithCall({ for_each_expression: {} })],
])('a JSON plan that %s has no cycles', async (_, fields) => {
  expect((await jsonWith(fields)).status).toBe('No cycles');
});

test.each([
  ['stopped at an error', { errored: true, complete: false }],
  ['only part of the stack', { complete: false }],
  ['leaves out `t.b`', silentWith(resource('t.b'))],
  ['leaves out `t.c`', silentWith(resource('t.c', { count_expression: { constant_value: 2 } }))],
  ['leaves out `t.d`', silentWith(resource('t.d', { for_each_expression: { constant_value: { k: SECRET } } }))],
  ['leaves out `module.m.t.b`', silentWithCall({})],
  ['leaves out `module.m.t.c`', silentWithCall({ for_each_expression: {} }, 'module.m["k"].t.b')],
  ['version 0.13.7', { terraform_version: '0.13.7' }],
  ['field `stages`', { stages: [SECRET] }],
  ['field with an odd name', { [`${SECRET} x`]: 1 }],
  ['leaves `t.b` to a later one', { deferred_changes: [{ resource_change: { address: 't.b' } }] }],
  ['action `melt` for `t.a`', { resource_changes: [change('t.a', ['melt'])] }],
  ['reason `whim`', { resource_changes: [change('t.a', ['create'], { action_reason: 'whim' })] }],
  ['kind of resource `list`', { resource_changes: [change('t.a', ['create'], { mode: 'list' })] }],
  ['no configuration for `t.a`', { configuration: undefined }],
  ['wait for an `action`', { configuration: { root_module: { resources: [resource('t.a')], actions: [{}] } } }],
  ['`u.old`, by a provider alias', REMOVED_BEHIND_ALIAS],
  ['a cycle through `local.host`', replacing(reading('local.host'))],
  ['a cycle through `module.m.data.t.probe`', checking('module.m')],
])('a JSON plan is not called clean, and says: %s', async (named, fields) => {
  const diagnosis = await jsonWith(fields);
  expect(diagnosis.status).toBe('Cannot tell');
  expect(messagesOf(diagnosis)).toContain(named);
  expect(JSON.stringify(diagnosis)).not.toContain(SECRET);
});

test.each([
  ['lifecycle { enabled = false }', [], 'No cycles'],
  ['count = local.isOn ? 0 : 1', [], 'No cycles'],
  ['count = var.unseen', [], 'No cycles'],
  ['for_each = toset(["x", "y"])', ['t.b["x"]', 't.b["y"]'], 'No cycles'],
  ['for_each = toset(["x", "y"])', ['t.b["x"]'], 'Cannot tell'],
  ['count = local.isOn ? 1 : 0', [], 'Cannot tell'],
  ['count = 1000', [], 'Cannot tell'],
  ['', [], 'Cannot tell'],
])('JSON beside a block with `%s`, of which it creates %j, gives: %s', async (line, created, status) => {
  const references = line.match(/(var|local)\.\w+/g);
  const fields = {
    ...silentWith(resource('t.b', references ? { count_expression: { references } } : {})),
    resource_changes: ['t.a', ...created].map((address) => change(address, ['create'])),
  };
  const source = `variable "unseen" {}\nlocals { isOn = true }\nresource "t" "a" {}\nresource "t" "b" {\n${line}\n}`;
  expect((await jsonWith(fields, { 'main.tf': source })).status).toBe(status);
});

test('the JSON of a refresh-only plan is named as that', async () => {
  const diagnosis = await jsonWith({ prior_state: replacing({}).prior_state, resource_changes: [] });
  expect(messagesOf(diagnosis)).toContain('refresh-only');
});

test('a cycle that a hidden flag would turn round is only possible', async () => {
  const stored = { address: 't.a', provider_name: 't', depends_on: ['t.old'] };
  const { status } = await jsonWith({
    resource_changes: [change('t.a', ['create', 'delete']), change('t.old', ['delete'])],
    prior_state: { values: { root_module: { resources: [stored] } } },
  });
  expect(status).toBe('1 possible cycle');
});

test('a cycle is only possible where some of the hidden flags would undo it, though not all together', async () => {
  const stored = (address, ...depends_on) => ({ address, provider_name: 't', depends_on });
  const resources = [
    stored('t.b'),
    stored('t.e', 't.b'),
    stored('t.d', 't.b', 't.e'),
    stored('t.a', 't.b', 't.d', 't.e'),
  ];
  const { status } = await jsonWith({
    configuration: { root_module: { resources: [resource('t.e'), resource('t.d', reading('t.e'))] } },
    resource_changes: [
      change('t.a', ['delete']),
      change('t.b', ['delete']),
      change('t.d', ['delete', 'create']),
      change('t.e', ['create', 'delete']),
    ],
    prior_state: { values: { root_module: { resources } } },
  });
  expect(status).toBe('1 possible cycle');
});

test.each([
  ['has a resource more', 'resource "t" "a" {}\nresource "t" "b" {}', 'not the one that it was made from'],
  ['lacks a module', 'resource "t" "a" {}\nmodule "m" { source = "acme/m/t" }', 'lacks some of its modules'],
])('source that %s does not stand in for what the JSON leaves out', async (_, text, named) => {
  expect(messagesOf(await jsonWith({}, { 'main.tf': text }))).toContain(named);
});

test.each([
  ['its source is edited away', { 'main.tf': 'locals {}' }, 'does not declare'],
  ['a module is missing', { 'more.tf': 'module "m" { source = "acme/m/t" }' }, '`module.m` is missing'],
  ['an error names a cycle', { 'error.txt': 'Error: Cycle: t.a (destroy), t.b' }, 'this plan shows none'],
])('a plan file is not called clean when %s', async (_, beside, named) => {
  const diagnosis = await diagnose(
    new Map([...(await openPlan('tfplan', planBytes(HEALTHY))), ...Object.entries(beside)]),
  );
  expect(diagnosis.status).toBe('Cannot tell');
  expect(messagesOf(diagnosis)).toContain(named);
});

test('an error beside a plan with a gap stands as a cycle', async () => {
  const { cycles } = await jsonWith({ errored: true }, { 'error.txt': 'Error: Cycle: t.a (destroy), t.b' });
  expect(cycles.map(({ members }) => members)).toEqual([['t.a (destroy)', 't.b']]);
});

test.each([
  ['a call that waits', 'depends_on = [t.a]', '', true],
  ['a call that waits no more', '', '', false],
  ['a reference more', 'depends_on = [t.a]', 'input = var.x', false],
  ['a reference more where the JSON has none', 'depends_on = [t.a]', 'dynamic "d" {\nfor_each = var.x\n}', true],
])('source with %s is used only if the JSON has the same references', async (_, ofCall, ofResource, isUsed) => {
  const root_module = { resources: [resource('t.a')], module_calls: { m: { depends_on: ['t.a'] } } };
  const diagnosis = await jsonWith(
    { configuration: { root_module } },
    {
      'main.tf': `variable "x" {}\nresource "t" "a" {\n${ofResource}\n}\nmodule "m" {\nsource = "./m"\n${ofCall}\n}`,
      'm/main.tf': 'locals {}',
    },
  );
  expect(messagesOf(diagnosis).includes('not the one that it was made from')).toBe(!isUsed);
});

test('a plan of Terraform is not read with the `.tofu` files beside it', async () => {
  const diagnosis = await jsonWith({}, { 'main.tf': 'resource "t" "a" {}', 'main.tofu': 'resource "t" "b" {}' });
  expect(messagesOf(diagnosis)).toBe('');
});

test('JSON that may lack a new instance is not called clean where that would close a loop', async () => {
  const waiting = resource('t.b', { count_expression: { references: ['var.n'] }, depends_on: ['module.m'] });
  const diagnosis = await jsonWith({
    complete: undefined,
    resource_changes: [change('module.m.data.t.probe', ['read'], { action_reason: 'read_because_check_nested' })],
    configuration: {
      root_module: { resources: [waiting], module_calls: { m: { module: { resources: [resource('data.t.probe')] } } } },
    },
  });
  expect(diagnosis.status).toBe('Cannot tell');
  expect(messagesOf(diagnosis)).toContain('a new instance of `t.b`');
});

test('a data source that a destroy drops from the state is no change', async () => {
  const { changes } = await fileWith({ 3: { 13: 'data.t.x', 9: { 1: 5 } } });
  expect(changes.map(({ address }) => address)).not.toContain('data.t.x');
});
