import { remembered } from '../../parser/index.js';
import type { EdgeEnds, Summary } from '../diagnosis/index.js';
import { clipped, type Room } from './markdown-pen.js';
import { mermaidText } from './mermaid.js';

const MOST_EDGES = 25;

/** A small Mermaid picture of the edges that a branch adds and removes, and of its new loops. Undefined when there is none. */
export function changeToMermaid(summaries: readonly Summary[], room: Room): string | undefined {
  const edges = summaries.flatMap(({ root, since, cycles }) => {
    const added = new Set(since?.addedEdges.map(({ from, to }) => `${from}\n${to}`));
    const loop = since
      ? cycles.flatMap(({ steps }) => steps).filter(({ from, to }) => !added.has(`${from}\n${to}`))
      : [];
    const marked = (
      all: readonly EdgeEnds[] = [],
      arrow: string,
    ): { root: string; from: string; to: string; arrow: string }[] =>
      all.map(({ from, to }) => ({ root, from, to, arrow }));
    return [
      ...marked(loop, '-->'),
      ...marked(since?.addedEdges, '==>|added|'),
      ...marked(since?.removedEdges, '-.->|removed|'),
    ];
  });
  if (!edges.length) return undefined;
  const names = new Map<string, string>();
  const box = (root: string, id: string): string =>
    `${remembered(names, `${root}\n${id}`, () => `n${names.size}`)}["${mermaidText(clipped(id, room))}"]`;
  const most = Math.min(MOST_EDGES, room.entries);
  const lines = edges
    .slice(0, most)
    .map(({ root, from, to, arrow }) => `  ${box(root, from)} ${arrow} ${box(root, to)}\n`);
  const rest = edges.length > most ? [`  more["and ${edges.length - most} more edges"]\n`] : [];
  return ['flowchart LR\n', ...lines, ...rest].join('');
}
