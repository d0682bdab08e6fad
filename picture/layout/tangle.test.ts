import { expect, test } from 'vitest';
import { lineTo } from '../spline.js';
import { tangleOf } from './tangle.js';

function crossingsOf(...lines) {
  const routes = lines.map((corners, i) => {
    const points = corners.map(([x, y]) => ({ x, y }));
    return [String(i), { spline: [points[0], ...points.slice(1).flatMap((point, j) => lineTo(points[j], point))] }];
  });
  return tangleOf({ rects: new Map(), routes: new Map(routes) }, { nodes: [], groups: [] }).crossings;
}

test('edges that cross at a joint count once, and those side by side not at all', () => {
  const falling = [0, 50, 100].map((at) => [at, at]);
  expect(
    crossingsOf(
      falling,
      falling.map(([x, y]) => [100 - x, y]),
    ),
  ).toBe(1);
  expect(
    crossingsOf(
      falling,
      falling.map(([x, y]) => [x + 9, y]),
    ),
  ).toBe(0);
});
