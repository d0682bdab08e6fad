import { expect, test } from 'vitest';
import { viewerOf } from '../../testing/pictures.js';
import { planBytes } from '../../testing/plans.js';
import { openPlan } from '../index.js';

const many = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join('\n');

async function viewer(source, options) {
  const views = await viewerOf(source, options);
  return (request) => {
    const view = views({ room: 12, ...request }).changes;
    return { ...view, ids: view.nodes.map(({ id }) => id), node: (id) => view.nodes.find((node) => node.id === id) };
  };
}

test('showing values keeps every box that was there', async () => {
  const source = many(11, (i) => `variable "v${i}" {}\nresource "terraform_data" "r${i}" { input = var.v${i} }`);
  const view = await viewer(source);
  expect(view().ids).toHaveLength(11);
  expect(view({ values: true }).ids).toEqual(expect.arrayContaining([...view().ids, 'var.v3']));
});

test('a group that the limit has no room for stays folded, and nothing drops out', async () => {
  const view = await viewer({
    'main.tf': many(3, (i) => `module "m${i}" { source = "./m" }`),
    'm/main.tf': many(500, (i) => `resource "terraform_data" "r${i}" {}`),
  });
  const { nodes, hidden } = view({ unfolded: true });
  expect(nodes.reduce((sum, { fold }) => sum + (fold?.size ?? 1), 0)).toBe(1500);
  expect([nodes.length, hidden.overflow]).toEqual([1001, 500]);
});

test('what has a finding is never among the others', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 16 }, (_, f) => [
      `f${f}.tf`,
      many(f < 12 ? 5 : 2, (i) => `resource "terraform_data" "r${f}_${i}" {}`),
    ]),
  );
  files['f15.tf'] += '\nresource "terraform_data" "odd" {\n  lifecycle { ignore_changes = all }\n}';
  const { nodes, ids } = (await viewer(files))();
  expect(nodes.map(({ name }) => name)).toContain('others');
  expect(ids).toContain('terraform_data.odd');
});

const FAN = {
  'main.tf': `variable "size" { default = 1 }
    module "core" {
      source = "./core"
      size = var.size
    }
    ${many(20, (i) => `resource "other_thing" "user${i}" { name = module.core.id }`)}
    ${many(20, (i) => `resource "terraform_data" "late${i}" { depends_on = [module.core] }`)}`,
  'core/main.tf': `variable "size" {}
    resource "terraform_data" "this" { input = var.size }
    ${many(20, (i) => `resource "terraform_data" "near${i}" { input = terraform_data.this.id }`)}
    output "id" { value = terraform_data.this.id }`,
};

test('a crowded impact shows what was replaced, and folds what only waits', async () => {
  const { nodes, node } = (await viewer(FAN, { replace: ['module.core.terraform_data.this'] }))();
  expect(node('module.core.terraform_data.this')).toMatchObject({ state: 'replace', remark: 'in core' });
  expect(nodes.find(({ name }) => name === 'only wait').fold.size).toBe(20);
  expect(nodes.length).toBeLessThanOrEqual(14);
});

test('an impact shows the variable that was changed', async () => {
  expect((await viewer(FAN, { change: ['var.size'] }))().ids).toContain('var.size');
});

test('an impact says "update" only of what is surely not replaced', async () => {
  const { node } = (await viewer(FAN, { replace: ['module.core.terraform_data.this'] }))({ room: 100 });
  expect(node('other_thing.user0').state).toBe('changes');
  expect(node('module.core.terraform_data.near0').state).toBe('update');
});

test('a node that is found in a folded group comes out with its neighbours', async () => {
  const view = await viewer(FAN);
  const found = 'module.core.terraform_data.near3';
  expect(view().ids).not.toContain(found);
  expect(view({ pinned: [found] }).ids).toEqual(expect.arrayContaining([found, 'module.core.terraform_data.this']));
});

test('a stock name gives way to the type, or to the module where only that differs', async () => {
  const view = await viewer({
    'main.tf': `resource "aws_vpc" "main" {}
      module "a" {
        source = "./m"
        peer = module.b.id
      }
      module "b" {
        source = "./m"
        peer = module.a.id
      }`,
    'm/main.tf': `variable "peer" {}
      resource "aws_subnet" "this" { tags = { peer = var.peer } }
      output "id" { value = aws_subnet.this.id }`,
  });
  expect(view({ whole: true }).node('aws_vpc.main')).toMatchObject({ name: 'vpc', type: 'main' });
  expect(view({ whole: true }).node('module.a.aws_subnet.this').name).toBe('subnet');
  expect(view().node('module.a.aws_subnet.this')).toMatchObject({ name: 'a', type: 'subnet.this' });
});

test('a filtered view says so', async () => {
  const view = await viewer(FAN);
  expect(view({ module: 'module.core', hiddenKinds: ['data'] }).title).toBe(
    'Filtered: only `module.core`, no data sources',
  );
});

test('two stock names of one type keep their names', async () => {
  const view = await viewer('resource "aws_vpc" "main" {}\nresource "aws_vpc" "this" {}');
  expect(view().nodes.map(({ name }) => name)).toEqual(['main', 'this']);
});

test('a folded plan counts a replacement once', async () => {
  const view = await viewer(Object.fromEntries(await openPlan('tfplan', planBytes('module-instances'))));
  const modules = view({ room: 100 }).groups.map(({ id }) => [id, true]);
  const remarks = view({ room: 100, folded: new Map(modules) }).nodes.map(({ remark }) => remark);
  // One instance of the module goes with its two objects, and in each of two others one is replaced.
  expect(remarks.join()).toContain('2 destroyed, 2 replaced');
});
