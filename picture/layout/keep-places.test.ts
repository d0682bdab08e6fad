import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { viewerOf } from '../../testing/pictures.js';
import { overlap } from '../geometry.js';
import { USUAL_SCREEN as screen } from '../index.js';
import { keepPlaces, layOut, loadGraphviz } from './index.js';
import { tangleOf } from './tangle.js';

const graphviz = await loadGraphviz();
const STACK = readFileSync('cases/pictures/web-stack.tf', 'utf8');
const ADDED = 'resource "aws_flow_log" "all" {\n  vpc_id = aws_vpc.main.id\n  iam_role_arn = aws_iam_role.app.arn\n}\n';

const first = (await viewerOf(STACK))();
const { layout } = layOut({ views: first, screen }, graphviz);
const settled = first.changes.nodes.map(({ id }) => id);

async function after(source) {
  const views = (await viewerOf(source))();
  return { views, kept: keepPlaces({ views, former: first.changes, layout, settled }, graphviz) };
}

test('a new layout would move most boxes for one more', async () => {
  const { rects } = layOut({ views: (await after(STACK + ADDED)).views, screen }, graphviz).layout;
  const moved = settled.filter((id) => Math.abs(rects.get(id).x - layout.rects.get(id).x) > 20);
  expect(moved.length).toBeGreaterThan(settled.length / 2);
});

test('a typed resource finds a free place and its edges, and no box moves', async () => {
  const { views, kept } = await after(STACK + ADDED);
  const { rects, routes } = kept.layout;
  for (const id of settled) expect(rects.get(id)).toEqual(layout.rects.get(id));
  expect(settled.filter((id) => overlap(rects.get(id), rects.get('aws_flow_log.all')))).toEqual([]);
  expect(tangleOf(kept.layout, views.changes).strays).toBe(0);
  const edge = views.changes.edges.find(({ from }) => from === 'aws_flow_log.all');
  const { spline } = routes.get(edge.id);
  for (const [point, id] of [
    [spline[0], edge.from],
    [spline.at(-1), edge.to],
  ])
    expect(overlap({ x: point.x - 3, y: point.y - 3, width: 6, height: 6 }, rects.get(id))).toBe(true);
  expect(kept.isSame).toBe(false);
});

test('eight typed resources move no box, and no edge runs through one', async () => {
  let [source, former, current] = [STACK, first.changes, layout];
  for (const [i, other] of settled.slice(0, 8).entries()) {
    source += `resource "aws_thing" "typed_${i}" { a = [${other}.id, aws_vpc.main.id] }\n`;
    const views = (await viewerOf(source))();
    current = keepPlaces({ views, former, layout: current, settled }, graphviz).layout;
    former = views.changes;
  }
  for (const id of settled) expect(current.rects.get(id)).toEqual(layout.rects.get(id));
  expect(tangleOf(current, former).strays).toBe(0);
});

test('an edit that changes no box or edge changes nothing', async () => {
  const { kept } = await after(`# A comment\n${STACK}`);
  expect(kept).toMatchObject({ isSame: true, layout: { width: layout.width, height: layout.height } });
});

test('another configuration gets a new layout', async () => {
  expect((await after(readFileSync('cases/pictures/container-service.tf', 'utf8'))).kept).toBeUndefined();
});
