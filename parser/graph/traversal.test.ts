import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addNode, addOwnEdge, createGraph } from './graph.js';
import { shortestPath, waitsFor } from './traversal.js';

test('a search from both ends finds a path exactly where one from the start does', () => {
  const index = fc.nat(9);
  fc.assert(
    fc.property(fc.array(fc.tuple(index, index), { maxLength: 16 }), (arrows) => {
      const graph = createGraph();
      const nodes = Array.from({ length: 10 }, (_, i) => addNode(graph, `n${i}`, 'resource', ''));
      for (const [from, to] of arrows) addOwnEdge(graph, nodes[from], nodes[to], 'implicit');
      for (const from of nodes)
        for (const to of nodes) expect(waitsFor(from, to)).toBe(!!shortestPath(from, (node) => node === to));
    }),
    { seed: 1, numRuns: 60 },
  );
});
