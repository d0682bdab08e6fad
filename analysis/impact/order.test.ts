import { expect, test } from 'vitest';
import { diagnosisOf, ringOf } from '../../testing/source.js';

const named = (...names) => names.map((name) => `terraform_data.${name}`);

test('gives waves, the longest chain, the destroy order, and which depends_on lengthens the chain', async () => {
  const { order } = await diagnosisOf(`
    resource "terraform_data" "a" {}
    locals { a = terraform_data.a.id }
    resource "terraform_data" "b" { input = local.a }
    resource "terraform_data" "c" { depends_on = [terraform_data.b] }
    resource "terraform_data" "d" { depends_on = [terraform_data.a] }
  `);
  expect(order.create).toEqual([named('a'), named('b', 'd'), named('c')]);
  expect(order.destroy).toEqual([named('c', 'd'), named('b'), named('a')]);
  expect(order.longestChain).toEqual(named('a', 'b', 'c'));
  expect(order.dependsOn.map(({ from, lengthens }) => [from, lengthens])).toEqual([
    ['terraform_data.c', true],
    ['terraform_data.d', false],
  ]);
});

test('gives no place to what is on or behind a cycle', async () => {
  const { order } = await diagnosisOf(`${ringOf(2)}resource "terraform_data" "last" { input = terraform_data.r0.id }`);
  expect(order.create).toEqual([]);
  expect(order.blocked.toSorted()).toEqual(named('last', 'r0', 'r1'));
});

test('orders DOT', async () => {
  const { order } = await diagnosisOf({
    'graph.dot': 'digraph { "[root] terraform_data.b (expand)" -> "[root] terraform_data.a (expand)" }',
  });
  expect(order.create).toEqual([named('a'), named('b')]);
});

const REGION = `
  variable "after" { default = null }
  resource "terraform_data" "db" { input = var.after }
  resource "terraform_data" "queue" { depends_on = [terraform_data.db] }
  output "id" { value = terraform_data.queue.id }
`;
const calling = (west) => ({
  'main.tf': `module "east" { source = "./region" }\nmodule "west" {\nsource = "./region"\n${west}\n}`,
  'region/main.tf': REGION,
});

test.each([
  ['side by side', ''],
  ['one after the other', 'after = module.east.id'],
])('judges a depends_on as one line, in calls that run %s', async (_, west) => {
  const { order } = await diagnosisOf(calling(west));
  expect(order.dependsOn).toMatchObject([
    { lengthens: true, calls: 2, isCopy: false },
    { lengthens: true, calls: 2, isCopy: true },
  ]);
});

test('a line in two calls does not lengthen the chain when another chain is as long', async () => {
  const files = calling('');
  files['main.tf'] +=
    '\nresource "terraform_data" "a" {}\nresource "terraform_data" "b" { input = terraform_data.a.id }';
  expect((await diagnosisOf(files)).order.dependsOn.map(({ lengthens }) => lengthens)).toEqual([false, false]);
});

test('a line lengthens the chain when its copies lie at different depths of equally long chains', async () => {
  const files = calling('after = terraform_data.first.id');
  files['main.tf'] +=
    '\nresource "terraform_data" "first" {}\nresource "terraform_data" "last" { input = module.east.id }';
  expect((await diagnosisOf(files)).order.dependsOn.map(({ lengthens }) => lengthens)).toEqual([true, true]);
});

test('marks what has no instances, and gives it no wave', async () => {
  const { order, nodes } = await diagnosisOf({
    'main.tf': `
      variable "given" {}
      resource "terraform_data" "a" {}
      resource "terraform_data" "off" {
        count = 0
        input = terraform_data.a.id
      }
      resource "terraform_data" "empty" { for_each = {} }
      resource "terraform_data" "open" { count = var.given }
      resource "terraform_data" "b" { depends_on = [terraform_data.off] }
      module "off" {
        source = "./inner"
        count  = 0
      }
    `,
    'inner/main.tf': 'resource "terraform_data" "x" {}',
  });
  const empty = ['module.off.terraform_data.x', ...named('empty', 'off')];
  expect(order.create).toEqual([named('a', 'open'), named('b')]);
  expect(order.destroy).toEqual([named('open', 'b'), named('a')]);
  expect(order.withoutInstances.toSorted()).toEqual(empty);
  expect(nodes.flatMap(({ id, hasInstances }) => (hasInstances === false ? id : [])).toSorted()).toEqual(empty);
});

test("puts a check's lookup after every resource", async () => {
  const { order } = await diagnosisOf(`
    check "up" {
      data "http" "probe" { url = "https://example.com" }
      assert {
        condition     = data.http.probe.status_code == 200
        error_message = "Down."
      }
    }
    resource "terraform_data" "a" {}
    resource "terraform_data" "b" { input = terraform_data.a.id }
  `);
  expect(order.create).toEqual([named('a'), named('b'), ['data.http.probe']]);
  expect(order.longestChain.at(-1)).toBe('data.http.probe');
});

test('does not judge a depends_on behind a cycle', async () => {
  const { order } = await diagnosisOf(
    `${ringOf(2)}resource "terraform_data" "last" { depends_on = [terraform_data.r0] }`,
  );
  expect(order.dependsOn).toMatchObject([{ from: 'terraform_data.last', isBlocked: true }]);
});
