import { expect, test } from 'vitest';
import { nodesBehindLoops } from './components.js';
import { addNode, addOwnEdge, createGraph } from './graph.js';

function behindLoops(...arrows) {
  const graph = createGraph();
  for (const arrow of arrows) {
    const [from, to] = arrow.split('>').map((id) => graph.byId.get(id) ?? addNode(graph, id, 'resource', ''));
    addOwnEdge(graph, from, to, 'implicit');
  }
  return nodesBehindLoops(graph).map(({ id }) => id);
}

test('nothing is behind a loop in a diamond', () => {
  expect(behindLoops('a>b', 'a>c', 'b>d', 'c>d')).toEqual([]);
});

test('a loop holds up what waits for it, but not what it waits for', () => {
  expect(behindLoops('user>a', 'a>b', 'b>a', 'b>base', 'other>base')).toEqual(['user', 'a', 'b']);
});

test('a node that waits for itself is a loop', () => {
  expect(behindLoops('a>a', 'a>b')).toEqual(['a']);
});
