import { expect, test } from 'vitest';
import { asAtlantisDiff, recordedLog } from '../../testing/logs.js';
import { readPlanJson } from '../plan/index.js';
import { readPrinted } from './index.js';

const planOf = (text) => readPrinted(text).printouts[0].plan;
const byAddress = (changes) => Object.fromEntries(changes.map((change) => [change.address, change]));
const counts = (add, change, destroy) => `\nPlan: ${add} to add, ${change} to change, ${destroy} to destroy.\n`;

const PLANNED = readPlanJson('plan.json', recordedLog('plan.json')).changes.filter(
  ({ action, movedFrom, isImported }) => action !== 'no-op' || movedFrom || isImported,
);

test('a text plan gives the changes that its JSON gives', () => {
  const { changes, ...rest } = planOf(recordedLog('coloured.txt'));
  expect(byAddress(changes)).toEqual(byAddress(PLANNED));
  expect(rest).toEqual({});
});

test('-json lines give the same actions and reasons, and no attributes', () => {
  const brief = ({ address, action, reason, movedFrom, isImported }) => ({
    address,
    action,
    reason,
    movedFrom,
    isImported,
  });
  const { changes, ...rest } = planOf(recordedLog('lines.jsonl'));
  expect(byAddress(changes)).toEqual(byAddress(PLANNED.map(brief)));
  expect(rest).toEqual({ lacksAttributes: true });
});

test('a deposed object has its key', () => {
  const deposed = planOf(recordedLog('next-plan.txt')).changes.filter(({ deposed }) => /^[\da-f]{8}$/.test(deposed));
  expect(deposed.map(({ action }) => action)).toEqual(['delete', 'delete']);
});

const NESTED = `  # x_y.a must be replaced
-/+ resource "x_y" "a" {
      ~ list = [
          - "a",
        ] -> (known after apply) # forces replacement
        name = "(known after apply)"
      ~ tags = {
          ~ key = "a" -> "b # forces replacement"
        }

      ~ disk {
          ~ size = 1 -> 2 # forces replacement
          ~ uuid = "a" -> (known after apply)
        }

      ~ network {
          ~ subnet = "a" -> (known after apply) # forces replacement
          ~ label  = "a" -> "b"
        }
    }
`;

test.each([
  ['as printed', NESTED],
  ['with its signs at the margin', asAtlantisDiff(NESTED)],
  ['without its indentation', NESTED.replace(/^ +/gm, '')],
])('the parts of an attribute count for it, %s', (_, text) => {
  expect(planOf(text).changes[0]).toMatchObject({
    forcedBy: ['disk', 'list', 'network'],
    forcedByPart: ['disk', 'network'],
    forcedByKnownPart: ['disk'],
    differs: ['tags'],
    unknown: ['disk', 'list', 'network'],
  });
});

test('a sensitive attribute that changes may differ, or be unknown', () => {
  const text = '  # x_y.a will be updated in-place\n  ~ resource "x_y" "a" {\n      ~ key = (sensitive value)\n    }';
  expect(planOf(text).changes).toMatchObject([{ differs: ['key'], unknown: ['key'] }]);
});

test('drift is no change, and marks the change that undoes it', () => {
  const text = `Note: Objects have changed outside of Terraform

  # x_y.a has changed
  ~ resource "x_y" "a" {
      ~ size = 1 -> 2
      ~ time = 1 -> 2
    }

  # x_y.b has been deleted
  - resource "x_y" "b" {
      - id = "b" -> null
    }

Terraform will perform the following actions:

  # x_y.a will be updated in-place
  ~ resource "x_y" "a" {
      ~ name = "a" -> "b"
      ~ size = 2 -> 1
    }

  # x_y.b will be created
  + resource "x_y" "b" {}
${counts(1, 1, 0)}`;
  expect(planOf(text).changes).toEqual([
    { address: 'x_y.a', action: 'update', differs: ['name', 'size'], drifted: ['size'] },
    { address: 'x_y.b', action: 'create', isVanished: true },
  ]);
});

test('Terraform 0.12 is read too', () => {
  const text = `  # data.x_y.a will be read during apply
  # (config refers to values not yet known)
 <= data "x_y" "a"  {
      + id   = (known after apply)
      + text = <<~EOT
            EOT
        EOT
      + url  = (known after apply)
    }`;
  expect(planOf(text).changes).toEqual([
    { address: 'data.x_y.a', action: 'read', reason: 'read_because_config_unknown', unknown: ['id', 'url'] },
  ]);
});

test.each([
  ['no end', NESTED.slice(0, 200), { isCutOff: true }],
  ['fewer changes than it counts', NESTED + counts(2, 0, 1), { isCutOff: true }],
  [
    'an error',
    `Terraform planned the following actions, but then encountered a problem:\n${NESTED}${counts(1, 0, 1)}`,
    { isPartial: true },
  ],
  ['a target', `${NESTED}${counts(1, 0, 1)}\nWarning: Resource targeting is in effect\n`, { isTargeted: true }],
  ['-destroy', `$ terraform plan -destroy\n${NESTED}${counts(1, 0, 1)}`, { isDestroy: true }],
])('a plan with %s says so', (_, text, flags) => {
  expect(planOf(text)).toEqual({ changes: [expect.anything()], ...flags });
});

test('the counts alone are a plan that is cut off, and above an error none', () => {
  expect(planOf(counts(1, 0, 0))).toEqual({ changes: [], isCutOff: true });
  expect(planOf(`${counts(1, 0, 0)}\nError: no`)).toBeUndefined();
});

test('"No changes." is a plan', () => {
  expect(planOf('No changes. Your infrastructure matches the configuration.')).toEqual({ changes: [] });
});
