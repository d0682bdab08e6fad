import { expect, test } from 'vitest';
import { printOutline } from '../../../../parser/plan/index.js';
import { diagnosisOf } from '../../../../testing/source.js';

const SOURCE = `
  variable "size" { default = "b" }
  locals {
    settings = {
      size = var.size
      zone = "west"
    }
  }
  resource "t" "disk" { for_each = toset(["a", "b"]) }
  resource "t" "server" {
    name = "web"
    size = local.settings.size
    zone = local.settings.zone
    disk = t.disk[var.size].id
    boot = templatefile("boot.sh", { size = var.size })
    home = t.disk[terraform.workspace].id
    tier = t.disk["a"].tier
  }
`;

const DISKS = ['t.disk["a"]', 't.disk["b"]'];

async function serverWith(change, head = { setVariables: [] }, beside = {}) {
  const disks = DISKS.map((address) => ({ address, action: 'delete-create', unknown: ['id'] }));
  const changes = [{ address: 't.server', action: 'delete-create', ...change }, ...disks];
  const outline = printOutline({
    unknotPlan: 1,
    form: 'file',
    mode: 'normal',
    targets: [],
    ...head,
    changes,
    objects: [],
  });
  return (await diagnosisOf({ 'main.tf': SOURCE, 'plan-outline.json': outline, ...beside })).changes[0];
}

test.each([
  ['size', 11, { label: '`var.size`', node: 'var.size', location: { line: 1 } }],
  ['zone', 12, { label: 'a literal', location: { line: 5 } }],
])('a first cause leads to `%s`, and on to what is behind that', async (name, line, source) => {
  const server = await serverWith({ forcedBy: [name], differs: ['name', name] });
  expect(server.because).toEqual(['t.server']);
  expect(server.chain[0].location.line).toBe(line);
  expect(server.explanation).toContain(`\`${name}\` comes from ${source.label}.`);
  expect(server.arguments).toMatchObject([{ name, sources: [{ ...source, through: [{ node: 'local.settings' }] }] }]);
});

test.each([
  ['boot', 'what `templatefile()` reads and `var.size`'],
  ['tier', 'an unchanged part of `t.disk["a"]`'],
])('`%s` comes from %s', async (name, sources) => {
  const { explanation } = await serverWith({ forcedBy: [name], differs: [name] });
  expect(explanation).toContain(`comes from ${sources}.`);
});

const BY_DISK = { forcedBy: ['disk'], unknown: ['disk'] };
const IN_FILE = { 'terraform.tfvars': 'size = "a"' };

test.each([
  ['has its default', { setVariables: [] }, {}, DISKS[1]],
  ['has its default, against the file at hand', { setVariables: [], variables: [] }, IN_FILE, DISKS[1]],
  ['has the value in the file at hand', { setVariables: ['size'], variables: [] }, IN_FILE, DISKS[0]],
])('a variable that %s picks the instance', async (_, head, beside, cause) => {
  expect(await serverWith(BY_DISK, head, beside)).toMatchObject({ because: ['t.server', cause], candidates: [] });
});

test.each([
  ['was set', { setVariables: ['size'], variables: [] }, {}],
  ['was set against the file at hand', { setVariables: ['size'], variables: ['size'] }, IN_FILE],
  ['may have been set', {}, {}],
])('a variable that %s leaves candidates', async (_, head, beside) => {
  const server = await serverWith(BY_DISK, head, beside);
  expect(server).toMatchObject({ because: ['t.server'], candidates: DISKS });
  expect(server.explanation).toContain('one of `t.disk["a"]`, `t.disk["b"]`');
});

test.each([
  ['a', { because: ['t.server', DISKS[0]] }],
  [undefined, { candidates: DISKS }],
])('the workspace %s of the plan gives %j', async (workspace, expected) => {
  expect(await serverWith({ forcedBy: ['home'], unknown: ['home'] }, { workspace })).toMatchObject(expected);
});

test.each([
  [{ action: 'create', isVanished: true }, 'Created, because the refresh found its object gone.'],
  [{ forcedBy: ['name'], drifted: ['name'] }, 'The refresh found `name` changed outside Terraform.'],
  [{ forcedBy: ['colour'] }, '`colour` comes from the provider, since the block does not set it.'],
  [
    { forcedBy: ['disk'], unknown: ['disk'], forcedByPart: ['disk'], forcedByKnownPart: ['disk'] },
    'a part of `disk` will change',
  ],
  [{ address: 't.disk["c"]', action: 'delete', reason: 'delete_because_each_key' }, '`for_each` comes from a literal.'],
])('a first cause with %j says: %s', async (change, words) => {
  expect((await serverWith(change)).explanation).toContain(words);
});
