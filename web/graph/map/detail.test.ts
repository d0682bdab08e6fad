import { expect, test } from 'vitest';
import { summarise } from '../../../analysis/index.js';
import { mapOf, newArrangement } from '../../../analysis/view/map/index.js';
import { analyse, filesOf } from '../../../testing/source.js';
import { grown } from '../../../picture/index.js';
import { detailOf } from './detail.js';
import { elementsOf } from './elements.js';
import { overlap } from './geometry.js';
import { linesOf } from './titles.js';
import { whereaboutsOf } from './whereabouts.js';

const analysis = await analyse(
  filesOf({
    'main.tf': `
      module "network" { source = "./m" }
      module "cluster" { source = "./m" }
      resource "terraform_data" "a" {}
      resource "terraform_data" "b" {
        input      = terraform_data.a.id
        depends_on = [terraform_data.a]
      }`,
    'm/main.tf': Array.from({ length: 300 }, (_, i) => `resource "terraform_data" "r${i}" {}\n`).join(''),
  }),
);
const stage = { analysis, summary: summarise(analysis) };
const map = mapOf(stage, stage, {}, 'changes', newArrangement());
const NOTHING = { ids: new Set(), edge: undefined, pointed: undefined, providers: false };
const AFAR = { area: { x: 0, y: 0, width: map.width, height: map.height }, zoom: 700 / map.width };
const nodeNamed = (id) => map.nodes.find((node) => node.id === id);
const near = (id) => ({ area: grown(nodeNamed(id), 300), zoom: 1 });

test('from afar, modules have readable names and nodes none', () => {
  const { titles, boxes } = detailOf(map, AFAR, NOTHING);
  expect(titles.map(({ text }) => text)).toEqual(expect.arrayContaining(['network', 'cluster']));
  expect(Math.min(...titles.map(({ fontSize }) => fontSize * AFAR.zoom))).toBeGreaterThan(10);
  expect(boxes).toEqual([]);
});

test('from near, every node in sight has a box, and the module is named though its title is not in sight', () => {
  const sight = near('module.cluster.terraform_data.r200');
  const detail = detailOf(map, sight, NOTHING);
  expect(detail.boxes).toEqual(expect.arrayContaining(map.nodes.filter((node) => overlap(node, sight.area))));
  expect(detail.boxes.length).toBeLessThan(100);
  expect(whereaboutsOf(detail, sight)).toMatch(/^cluster/);
  expect(whereaboutsOf(detailOf(map, AFAR, NOTHING), AFAR)).toBe('');
});

test('only the chosen one of two parallel edges is marked, and the two lie apart', () => {
  const edge = { kind: 'edge', path: ['terraform_data.b', 'terraform_data.a'], edgeKind: 'explicit' };
  const detail = detailOf(map, near('terraform_data.b'), { ...NOTHING, edge });
  const lines = [...elementsOf(detail, 1, new Set()).values()].filter(({ group }) => group === 'edges');
  expect(lines.filter(({ classes }) => classes.includes('chosen')).map(({ data }) => data.kind)).toEqual(['explicit']);
  expect(new Set(lines.map(({ data }) => data.bend)).size).toBe(2);
});

test('an edge comes after both its ends, also where one is out of sight', () => {
  const id = 'module.cluster.terraform_data.r200';
  const elements = elementsOf(detailOf(map, near(id), { ...NOTHING, pointed: id }), 1, new Set());
  const order = [...elements.keys()];
  const lines = [...elements.values()].filter(({ group }) => group === 'edges');
  expect(lines).toHaveLength(map.edges.filter(({ from, to }) => from.id === id || to.id === id).length);
  for (const { data } of lines)
    expect(order.slice(0, order.indexOf(data.id))).toEqual(expect.arrayContaining([data.source, data.target]));
});

test.each([
  ['network', 9, true, ['network']],
  ['instances.tf', 9, true, ['instances']],
  ['transfer_family', 9, true, ['transfer_', 'family']],
  ['certificates', 9, true, ['certif…es']],
  ['transfer_family', 9, false, ['tran…mily']],
  ['transfer_family', 4, true, []],
])('the name %s in %i characters', (name, room, mayWrap, lines) => {
  expect(linesOf(name, room, mayWrap)).toEqual(lines);
});
