import { expect, test } from 'vitest';
import { analyse, filesOf, ringOf } from '../../testing/source.js';
import { summarise } from '../index.js';
import { compareViews } from './compare.js';
import { projectView, searchNodes, traceWait } from './index.js';

const CHAIN = `
  resource "aws_vpc" "main" {}
  locals { vpc = aws_vpc.main.id }
  resource "aws_subnet" "a" { vpc_id = local.vpc }
  resource "random_id" "name" { keepers = { subnet = aws_subnet.a.id } }
`;
const BIG = {
  'main.tf': 'module "a" { source = "./m" }\nmodule "b" { source = "./m" }',
  'm/main.tf': Array.from({ length: 40 }, (_, i) => `resource "terraform_data" "r${i}" {}\n`).join(''),
};

async function viewOf(source, options = {}) {
  const analysis = await analyse(filesOf(source));
  const view = projectView(analysis, summarise(analysis), options);
  return { ...view, ids: view.nodes.map(({ id }) => id) };
}

test('folds values into the edges that pass through them, unless asked', async () => {
  expect((await viewOf(CHAIN)).edges[0].path).toEqual(['aws_subnet.a', 'local.vpc', 'aws_vpc.main']);
  expect((await viewOf(CHAIN, { values: true })).ids).toContain('local.vpc');
});

test('opens on the loop, and counts what it hides', async () => {
  const { ids, hidden } = await viewOf(ringOf(2) + CHAIN, { cycle: 0 });
  expect(ids).toEqual(['terraform_data.r0', 'terraform_data.r1']);
  expect(hidden.objects).toBe(3);
});

test('folds big modules, and unfolds one on request', async () => {
  expect((await viewOf(BIG)).ids).toEqual(['module.a', 'module.b']);
  expect((await viewOf(BIG, { folded: new Map([['module.a', false]]) })).ids).toHaveLength(41);
});

test('focuses to a depth, and filters by provider', async () => {
  const focus = { id: 'random_id.name', direction: 'needs', depth: 1 };
  expect((await viewOf(CHAIN, { focus })).ids).toEqual(['aws_subnet.a', 'random_id.name']);
  expect((await viewOf(CHAIN, { provider: 'aws' })).ids).toEqual(['aws_vpc.main', 'aws_subnet.a']);
});

test('traces why one node waits for another, and finds nodes by words', async () => {
  const analysis = await analyse(filesOf(CHAIN));
  expect(traceWait(analysis, 'random_id.name', 'aws_vpc.main').steps.map(({ location }) => location.line)).toEqual([
    4, 3, 2,
  ]);
  expect(traceWait(analysis, 'aws_vpc.main', 'random_id.name')).toEqual({ steps: undefined, isReversed: true });
  expect(searchNodes(analysis, 'VPC', 5)).toEqual(['aws_vpc.main', 'local.vpc']);
});

test('shows a loop through a module border by itself', async () => {
  const { nodes, edges, groups } = await viewOf(
    {
      ...BIG,
      'main.tf':
        'module "a" {\n  source = "./m"\n  depends_on = [terraform_data.last]\n}\nresource "terraform_data" "last" { depends_on = [module.a] }',
    },
    { cycle: 0 },
  );
  expect([nodes.length, edges.length, groups.length]).toEqual([3, 3, 0]);
});

test('a comparison draws no module both folded and unfolded', async () => {
  const { graph } = await analyse(filesOf(BIG));
  const [open, folded] = [await viewOf(BIG, { folded: new Map([['module.a', false]]) }), await viewOf(BIG)];
  for (const [before, after] of [
    [open, folded],
    [folded, open],
  ]) {
    const { nodes, groups } = compareViews(before, after, { before: graph, after: graph });
    expect([nodes.map(({ id }) => id), groups]).toEqual([after.ids, after.groups]);
  }
});
