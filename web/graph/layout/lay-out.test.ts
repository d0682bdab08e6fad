import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../../testing/source.js';
import { projectView, summarise } from '../../../analysis/index.js';
import { layOut } from './lay-out.js';

const MODULES = ['', 'module.a.', 'module.b.', 'module.a.module.c.'];
const END = fc.nat(24).map((n) => `"${MODULES[n % MODULES.length]}aws_thing.${'n'.repeat(1 + (n % 7))}${n}"`);
const GRAPH = fc.array(fc.tuple(END, END), { minLength: 1, maxLength: 45, size: 'max' });

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (a, b) => a.x <= b.x && a.y <= b.y && b.x + b.width <= a.x + a.width && b.y + b.height <= a.y + a.height;

test('boxes never overlap, and lie in the frames of their own modules only', async () => {
  const property = fc.asyncProperty(GRAPH, async (pairs) => {
    const dot = `digraph {\n${pairs.map((pair) => pair.join(' -> ')).join('\n')}\n}`;
    const analysis = await analyse(new Map([['graph.dot', dot]]));
    const view = projectView(analysis, summarise(analysis), { whole: true });
    const { rects, routes } = layOut({ view, noted: [], screen: { width: 800, height: 700 } });
    expect(routes.size).toBe(view.edges.length);
    for (const { id } of view.nodes) {
      const box = rects.get(id);
      expect(view.nodes.filter((other) => other.id !== id && overlap(box, rects.get(other.id)))).toEqual([]);
      for (const group of view.groups.filter((each) => rects.has(each.id))) {
        const frame = rects.get(group.id);
        if (id.startsWith(`${group.id}.`)) expect(holds(frame, box)).toBe(true);
        else expect(overlap(frame, box)).toBe(false);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
