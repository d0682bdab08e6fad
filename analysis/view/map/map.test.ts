import { expect, test } from 'vitest';
import { analyse, filesOf, MUTUAL_GROUPS, withFix } from '../../../testing/source.js';
import { summarise } from '../../index.js';
import { MOST_MAP_NODES } from './build.js';
import { mapOf, membersOf, newArrangement } from './index.js';

const times = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join('\n');
const chainOf = (count, name = 'r') =>
  times(
    count,
    (i) => `resource "terraform_data" "${name}${i}" { input = ${i ? `terraform_data.${name}${i - 1}.id` : 1} }`,
  );
const NESTED = {
  'main.tf': 'module "a" { source = "./outer" }\nmodule "b" { source = "./outer" }\nresource "random_id" "own" {}',
  'outer/main.tf': `module "inner" { source = "../inner" }\nvariable "v" { default = 1 }\n${chainOf(5)}`,
  'inner/main.tf': chainOf(70),
};

async function stageOf(source) {
  const analysis = await analyse(filesOf(source));
  return { analysis, summary: summarise(analysis) };
}

async function mapFor(source, request = {}, arrangement = newArrangement()) {
  const stage = await stageOf(source);
  return { ...mapOf(stage, stage, request, 'changes', arrangement), graph: stage.analysis.graph };
}

const idsOf = (parts) => parts.map(({ id }) => id);
const placesOf = ({ nodes }) => Object.fromEntries(nodes.map(({ id, x, y }) => [id, [x, y]]));
const isInside = (a, b) =>
  a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test('gives every node a place of its own, inside the frames of its modules', async () => {
  const map = await mapFor(NESTED);
  expect(idsOf(map.nodes)).toEqual(idsOf(map.graph.nodes));
  expect(map.edges).toHaveLength(map.graph.edges.length);
  expect(map.nodes.filter((a) => map.nodes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  const frameOf = (id) => map.frames.find((frame) => frame.id === id);
  for (const { id, module } of map.graph.nodes.filter((node) => node.module))
    expect(
      isInside(
        map.nodes.find((node) => node.id === id),
        frameOf(module),
      ),
      id,
    ).toBe(true);
  expect(isInside(frameOf('module.a.module.inner'), frameOf('module.a'))).toBe(true);
  expect(overlap(frameOf('module.a'), frameOf('module.b'))).toBe(false);
});

test('gives the same places each time', async () => {
  expect(placesOf(await mapFor(NESTED))).toEqual(placesOf(await mapFor(NESTED)));
});

test.each([5, 100])('puts none of %i nodes below what it depends on', async (count) => {
  const { edges } = await mapFor(chainOf(count));
  const references = edges.filter(({ kind }) => kind === 'implicit');
  expect(references).toHaveLength(count - 1);
  expect(references.filter(({ from, to }) => from.y > to.y)).toEqual([]);
});

test('divides a crowded root by file, and gathers many modules by their first word', async () => {
  const files = await mapFor({ 'a.tf': chainOf(40, 'a'), 'b.tf': chainOf(40, 'b') });
  expect(files.frames.map(({ name }) => name)).toEqual(expect.arrayContaining(['a.tf', 'b.tf']));
  const calls = times(40, (i) => `module "${i % 2 ? 'load' : 'share'}_${i}" { source = "./m" }`);
  const { frames } = await mapFor({ 'main.tf': calls, 'm/main.tf': chainOf(1) });
  expect(frames.find(({ id }) => id === 'module.load_1')).toMatchObject({ name: '…1', parent: { name: 'load_…' } });
});

test('keeps the places through an edit, and gives a renamed node its old one', async () => {
  const arrangement = newArrangement();
  const source = `${chainOf(20)}\nresource "terraform_data" "old" {}\n`;
  const { 'terraform_data.old': old, ...rest } = placesOf(await mapFor(source, {}, arrangement));
  const renamed = placesOf(await mapFor(source.replace('"old"', '"a_much_longer_name"'), {}, arrangement));
  expect(renamed).toEqual({ ...rest, 'terraform_data.a_much_longer_name': old });
  const grown = placesOf(await mapFor(`${source}resource "terraform_data" "added" {}`, {}, arrangement));
  expect(grown).toMatchObject({ ...rest, 'terraform_data.added': expect.anything() });
});

test('lights the loop, a trace or a focus, and nothing when the whole graph is asked for', async () => {
  const lit = async (source, request) =>
    idsOf((await mapFor(source, request)).nodes.filter(({ isAnswer }) => isAnswer)).sort();
  const [r0, r1, r2] = [0, 1, 2].map((i) => `terraform_data.r${i}`);
  expect(await lit(MUTUAL_GROUPS, {})).toEqual(['aws_security_group.api', 'aws_security_group.worker']);
  expect(await lit(MUTUAL_GROUPS, { whole: true })).toEqual([]);
  expect(await lit(chainOf(6), { trace: { from: r2, to: r0 } })).toEqual([r0, r1, r2]);
  expect(await lit(chainOf(6), { focus: { id: r0, direction: 'neededBy', depth: 1 } })).toEqual([r0, r1]);
});

test('leaves out what the filters do, but for a node that was found', async () => {
  const map = await mapFor(NESTED, { module: 'module.a', pinned: ['random_id.own'] });
  expect(idsOf(map.nodes).filter((id) => !id.startsWith('module.a'))).toEqual(['random_id.own']);
  expect(map.hidden).toBe(map.graph.nodes.length - map.nodes.length);
});

test('marks what a simulation changes, and keeps the places on each side', async () => {
  const { files } = await withFix('split-binding', MUTUAL_GROUPS);
  const [base, shown] = [await stageOf(MUTUAL_GROUPS), await stageOf(files)];
  const [before, changes, after] = ['before', 'changes', 'after'].map((side) =>
    mapOf(base, shown, {}, side, newArrangement()),
  );
  const added = idsOf(changes.nodes.filter(({ mark }) => mark === 'added'));
  expect(added).toEqual(idsOf(after.nodes).filter((id) => !idsOf(before.nodes).includes(id)));
  expect(added).not.toEqual([]);
  expect(changes.edges.some(({ mark }) => mark === 'removed')).toBe(true);
  expect([before, after].map(({ nodes }) => nodes.some(({ onCycle }) => onCycle))).toEqual([true, false]);
  expect(placesOf(after)).toMatchObject(placesOf(before));
});

test('refuses a graph over its limit', async () => {
  const dot = `digraph {\n${times(MOST_MAP_NODES + 1, (i) => `"[root] a_b.n${i} (expand)"`)}\n}`;
  expect(await mapFor({ 'graph.dot': dot })).toMatchObject({ kind: 'too-large', size: MOST_MAP_NODES + 1 });
});

test('a selected module stands for its objects, and only resources among them can be changed', async () => {
  const { analysis } = await stageOf(NESTED);
  const { ids, changeable } = membersOf(analysis, ['module.a.module.inner', 'module.b.var.v']);
  expect(ids).toHaveLength(71);
  expect(changeable).toEqual(ids.filter((id) => id !== 'module.b.var.v'));
});
