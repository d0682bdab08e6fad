import { expect, test } from 'vitest';
import { networksWithoutWait } from '../../testing/missing-order.js';
import { analyse, filesOf, withFix } from '../../testing/source.js';
import { summarise, toDot, toMermaid } from '../index.js';
import { chainOfWaits, legendOf, lineStyleOf, pictureLegendOf, projectView, viewsOf } from './index.js';

const SERVICE = 'google_project_service.compute';

async function diagnosed(source, options) {
  const analysis = await analyse(filesOf(source), options);
  return { analysis, summary: summarise(analysis) };
}
const viewOf = ({ analysis, summary }, options = {}) => projectView(analysis, summary, options);
const chainOf = ({ summary }) => chainOfWaits(summary.findings.filter(({ needs }) => needs));

test('a missing edge has its own style, legend and label', async () => {
  const view = viewOf(await diagnosed(networksWithoutWait(1)));
  expect(view.edges).toMatchObject([{ from: 'google_compute_network.n0', to: SERVICE }]);
  expect(view.edges.map(lineStyleOf)).toEqual(['missing']);
  expect(legendOf(view)).toContainEqual(expect.objectContaining({ style: 'missing' }));
  expect(toDot(view)).toContain('label=" missing "');
  expect(toMermaid(view)).toContain('-.->|"missing"|');
});

test('of many, the whole graph draws a few, and the finding all', async () => {
  const many = await diagnosed(networksWithoutWait(12));
  expect(viewOf(many).edges).toHaveLength(3);
  expect(viewOf(many).hidden).toMatchObject({ missingEdges: 9, impliedEdges: 0 });
  expect(viewOf(many, { missing: true }).edges).toHaveLength(12);
  expect(viewOf(many, { chain: chainOf(many) }).edges).toHaveLength(12);
});

test('every box that lacks a wait is marked, with or without its line', async () => {
  const view = viewOf(await diagnosed(networksWithoutWait(12)));
  expect(view.nodes.filter(({ lacksWait }) => !lacksWait).map(({ id }) => id)).toEqual([SERVICE]);
  expect(view.nodes).toHaveLength(13);
  expect(pictureLegendOf(view).map(({ kind }) => kind)).toEqual(['edge', 'lacks-wait', 'text']);
  expect(toDot(view).match(/lacks a wait/g)).toHaveLength(12);
});

test('a folded group has one line for its missing edges, and counts their findings as one', async () => {
  const many = await diagnosed(networksWithoutWait(40));
  const { edges, nodes } = viewOf(many, { chain: chainOf(many), room: 10 });
  expect(edges.length).toBeLessThanOrEqual(10);
  expect(edges.reduce((sum, { bundle }) => sum + bundle.count, 0)).toBe(40);
  expect(nodes.find(({ fold }) => fold).remark).toBe('1 finding');
});

test("a note's missing edge is drawn only with its finding", async () => {
  const steady = await diagnosed(networksWithoutWait(1), { scenario: 'steady' });
  expect(viewOf(steady).edges).toEqual([]);
  expect(viewOf(steady, { chain: chainOf(steady) }).edges).toHaveLength(1);
});

test("a finding's picture has the object that its two ends share, and nothing else", async () => {
  const nat = await diagnosed(`
    resource "aws_vpc" "main" {}
    resource "aws_internet_gateway" "out" { vpc_id = aws_vpc.main.id }
    resource "aws_subnet" "public" { vpc_id = aws_vpc.main.id }
    resource "aws_subnet" "other" { vpc_id = aws_vpc.main.id }
    resource "aws_nat_gateway" "nat" { subnet_id = aws_subnet.public.id }
  `);
  const { nodes } = viewsOf(nat, nat, { chain: chainOf(nat) }).changes;
  expect(nodes.map(({ id }) => id).sort()).toEqual([
    'aws_internet_gateway.out',
    'aws_nat_gateway.nat',
    'aws_subnet.public',
    'aws_vpc.main',
  ]);
});

test('a simulated fix turns it into a real edge, on the same route', async () => {
  const source = networksWithoutWait(1);
  const { files } = await withFix('add-depends-on', source);
  const { before, changes, after } = viewsOf(await diagnosed(source), await diagnosed(files), {});
  expect([before, changes, after].map(({ edges }) => edges.map(lineStyleOf))).toEqual([
    ['missing'],
    ['added'],
    ['explicit'],
  ]);
  const isMarked = ({ nodes }) => nodes.some(({ lacksWait }) => lacksWait);
  expect([before, changes, after].map(isMarked)).toEqual([true, false, false]);
  expect(before.edges[0].id).toBe(changes.edges[0].id);
});
