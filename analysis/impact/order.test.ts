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
