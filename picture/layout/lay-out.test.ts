import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { viewerOf } from '../../testing/pictures.js';
import { ringOf } from '../../testing/source.js';
import { fitToScreen, labelOnScreen, USUAL_SCREEN as screen } from '../index.js';
import { overlap, rectAround } from '../geometry.js';
import { labelSize } from '../text.js';
import { arrangeWithDagre } from './dagre.js';
import { arrangeWithGraphviz } from './graphviz.js';
import { layOut, loadGraphviz } from './index.js';
import { bestTrial } from './search.js';
import { tangleOf } from './tangle.js';

const graphviz = await loadGraphviz();
const MODULES = ['', 'module.a.', 'module.b_with_a_long_name.', 'module.a.module.c.'];
const END = fc.nat(24).map((n) => `"${MODULES[n % MODULES.length]}aws_thing.${'n'.repeat(1 + (n % 7))}${n}"`);
const GRAPH = fc.array(fc.tuple(END, END), { minLength: 1, maxLength: 45, size: 'max' });

const holds = (a, b) => a.x <= b.x && a.y <= b.y && b.x + b.width <= a.x + a.width && b.y + b.height <= a.y + a.height;
const isOn = ({ x, y }, box) => overlap({ x: x - 3, y: y - 3, width: 6, height: 6 }, box);
const dotOf = (pairs) => ({ 'graph.dot': `digraph {\n${pairs.map((pair) => pair.join(' -> ')).join('\n')}\n}` });

describe.each([
  ['dagre', undefined],
  ['Graphviz', graphviz],
])('with %s', (_, library) => {
  test('boxes lie apart and in their own frames, and each edge joins its ends', async () => {
    const property = fc.asyncProperty(GRAPH, fc.boolean(), async (pairs, whole) => {
      const views = (await viewerOf(dotOf(pairs)))({ whole });
      const { nodes, edges, groups } = views.changes;
      const { rects, routes } = layOut({ views, screen }, library).layout;
      for (const { id, from, to } of edges) {
        const { spline } = routes.get(id);
        expect([isOn(spline[0], rects.get(from)), isOn(spline.at(-1), rects.get(to))]).toEqual([true, true]);
      }
      for (const { id } of nodes) {
        const box = rects.get(id);
        expect(nodes.filter((other) => other.id !== id && overlap(box, rects.get(other.id)))).toEqual([]);
        for (const group of groups) {
          const frame = rects.get(group.id);
          if (id.startsWith(`${group.id}.`)) expect(holds(frame, box)).toBe(true);
          else expect(overlap(frame, box)).toBe(false);
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
  });

  test('counts cover neither each other nor a box', async () => {
    const groups = Array.from({ length: 7 }, (_, i) => i);
    const pairs = groups.flatMap((a) =>
      groups.slice(0, a).flatMap((b) => groups.map((n) => [a, b].map((m) => `"module.m${m}.t.r${n}"`))),
    );
    const views = (await viewerOf(dotOf(pairs)))({ room: 8, implied: true });
    const { rects, routes } = layOut({ views, screen }, library).layout;
    const counts = views.changes.edges.flatMap((edge) => {
      const { label } = routes.get(edge.id);
      return label ? rectAround(label, labelSize(edge, false)) : [];
    });
    expect(counts.length).toBeGreaterThanOrEqual(18);
    const all = [...counts, ...rects.values()];
    expect(counts.filter((count) => all.some((other) => other !== count && overlap(count, other)))).toEqual([]);
  });

  test('a wide impact is folded until it is readable, around what was replaced', async () => {
    const users = Array.from({ length: 28 }, (_, i) => {
      const name = `a_rather_long_name_for_user_${i}`;
      return `resource "other_thing_of_kind_${i % 5}" "${name}" { name = terraform_data.core.id }`;
    });
    const source = ['resource "terraform_data" "core" {}', ...users].join('\n');
    const small = { width: 366, height: 560 };
    const { views, layout } = await fitToScreen({}, small, {
      viewsOf: await viewerOf(source, { replace: ['terraform_data.core'] }),
      layOut: (each) => layOut({ views: each, screen: small }, library),
    });
    expect(labelOnScreen(layout, small)).toBeGreaterThanOrEqual(9);
    expect(views.changes.nodes.map(({ id }) => id)).toContain('terraform_data.core');
  });
});

test('a long loop is wound, since either library draws it too small to read', async () => {
  const views = (await viewerOf(ringOf(12)))();
  for (const arrange of [arrangeWithDagre, (sketch) => arrangeWithGraphviz(graphviz, sketch)])
    expect(bestTrial({ views, screen }, arrange, true).label).toBeLessThan(8);
  expect(labelOnScreen(layOut({ views, screen }, undefined).layout, screen)).toBeGreaterThanOrEqual(10);
});

test.each([2, 3, 5, 9, 17, 30])('a loop of %i is readable, and no edge meets another or a box', async (size) => {
  const views = (await viewerOf(ringOf(size)))();
  const { layout } = layOut({ views, screen }, undefined);
  expect(labelOnScreen(layout, screen)).toBeGreaterThanOrEqual(9);
  expect(tangleOf(layout, views.changes)).toMatchObject({ crossings: 0, strays: 0 });
});
