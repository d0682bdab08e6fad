import dagre from '@dagrejs/dagre';
import type { View } from '../../../analysis/index.js';
import { labelSize, sizeOf, type Layout, type Point } from './geometry.js';

export type Direction = 'TB' | 'LR';

const SELF_LOOP_HEIGHT = 60;

/** Ids are numbered, since neither engine takes every string as one. */
const numbering = ({ nodes, groups }: View): ((id: string | undefined) => string) => {
  const numbers = new Map([...nodes, ...groups].map(({ id }, i) => [id, `n${i}`]));
  return (id) => numbers.get(id ?? '') ?? '';
};

export function withDagre(view: View, rankdir: Direction): Layout {
  const { nodes, edges, groups } = view;
  const name = numbering(view);
  const graph = new dagre.graphlib.Graph({ compound: true, multigraph: true });
  graph.setGraph({
    rankdir,
    nodesep: rankdir === 'LR' ? 20 : 30,
    ranksep: groups.length ? 44 : 56,
    edgesep: groups.length ? 30 : 18,
  });
  for (const { id } of groups) graph.setNode(name(id), {});
  const looped = new Set(edges.filter(({ from, to }) => from === to).map(({ from }) => from));
  for (const node of nodes) {
    const { width, height } = sizeOf(node);
    graph.setNode(name(node.id), { width, height: height + (looped.has(node.id) ? 2 * SELF_LOOP_HEIGHT : 0) });
  }
  for (const { id, group } of [...groups, ...nodes]) if (group) graph.setParent(name(id), name(group));
  const routed = edges.filter(({ from, to }) => from !== to);
  routed.forEach(({ from, to, label, onCycle }, i) => {
    graph.setEdge(name(from), name(to), { ...labelSize(label), labelpos: 'c', weight: onCycle ? 3 : 1 }, String(i));
  });
  dagre.layout(graph);
  const centre = ({ x, y }: Partial<Point>): Point => ({ x: x ?? 0, y: y ?? 0 });
  return {
    positions: new Map(nodes.map(({ id }) => [id, centre(graph.node(name(id)) as Point)])),
    routes: new Map(
      routed.map(({ id, from, to }, i) => [
        id,
        (graph.edge(name(from), name(to), String(i)) as { points: Point[] }).points.slice(1, -1),
      ]),
    ),
  };
}

/** Dagre's first run costs several times a later one, so it is spent before there is anything to draw. */
export function warmUpDagre(): void {
  const graph = new dagre.graphlib.Graph({ compound: true, multigraph: true }).setGraph({});
  for (const id of 'abc') graph.setNode(id, { width: 1, height: 1 });
  dagre.layout(graph.setEdge('a', 'b', {}).setEdge('b', 'c', {}).setEdge('a', 'c', {}));
}

/** For views too big for dagre. The limits trade crossings for time. */
export async function withGraphviz(view: View): Promise<Layout> {
  const { nodes, edges, groups } = view;
  const name = numbering(view);
  const inches = (points: number): string => (points / 72).toFixed(2);
  const contents = (group: string | undefined): string[] => [
    ...nodes
      .filter((node) => node.group === group)
      .map((node) => `${name(node.id)} [width=${inches(sizeOf(node).width)} height=${inches(sizeOf(node).height)}]`),
    ...groups
      .filter((inner) => inner.group === group)
      .map(({ id }) => `subgraph cluster_${name(id)} { margin=26\n${contents(id).join('\n')} }`),
  ];
  const dot = `digraph { rankdir=LR splines=none nslimit=1 nslimit1=1 mclimit=0.2 ranksep=1.4 node [shape=box label="" fixedsize=true]
    ${contents(undefined).join('\n')}\n${edges.map(({ from, to }) => `${name(from)} -> ${name(to)}`).join('\n')} }`;
  const { Graphviz } = await import('@hpcc-js/wasm/graphviz');
  const plain = (await Graphviz.load()).layout(dot, 'plain', 'dot');
  const placed = new Map(
    [...plain.matchAll(/^node (\S+) (\S+) (\S+)/gm)].map(([, id, x, y]) => [
      id,
      { x: Number(x) * 72, y: -Number(y) * 72 },
    ]),
  );
  return { positions: new Map(nodes.map(({ id }) => [id, placed.get(name(id)) ?? { x: 0, y: 0 }])), routes: new Map() };
}
