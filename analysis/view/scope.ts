import type { GraphNode } from '../../parser/index.js';
import type { Analysis } from '../diagnosis/index.js';
import type { Focus, ViewOptions } from './view.js';

const MOST_LOOP_NODES = 40;
/** Each way. */
const MOST_NEIGHBOURS = 2;
const SHORT_LOOP = 4;

/** A long loop fills the picture by itself, and a module's border has all of the module for neighbours. */
export const standsAlone = (loop: readonly GraphNode[]): boolean =>
  loop.length > SHORT_LOOP || loop.some(({ kind, missing }) => kind === 'module' && !missing);

/** Resources, data sources and providers that depend on something. The rest only passes values on. */
export function isObject({ kind, needs, missing, id }: GraphNode): boolean {
  if (id.endsWith(' (close)')) return false;
  if (kind === 'provider') return needs.some(({ to }) => to.kind !== 'module');
  return kind === 'module'
    ? !!missing
    : kind === 'resource' || kind === 'data' || kind === 'ephemeral' || kind === 'root' || kind === 'other';
}

/** The nodes within `depth` steps, where only a step onto a shown node counts. */
function within(
  starts: readonly GraphNode[],
  direction: 'needs' | 'neededBy',
  depth: number,
  isShown: (node: GraphNode) => boolean,
  most = Infinity,
): Set<GraphNode> {
  const seen = new Set(starts);
  let [level, count] = [starts, 0];
  for (let step = 0; step < depth && level.length; step++) {
    const [passing, next] = [[...level], [] as GraphNode[]];
    for (const node of passing) {
      for (const edge of node[direction]) {
        const other = direction === 'needs' ? edge.to : edge.from;
        if (seen.has(other) || (isShown(other) && count++ >= most)) continue;
        seen.add(other);
        (isShown(other) ? next : passing).push(other);
      }
    }
    level = next;
  }
  return seen;
}

function around(
  starts: readonly GraphNode[],
  { direction, depth }: Omit<Focus, 'id'>,
  isShown: (node: GraphNode) => boolean,
  most?: number,
): Set<GraphNode> {
  return new Set(
    (direction === 'both' ? (['needs', 'neededBy'] as const) : [direction]).flatMap((way) => [
      ...within(starts, way, depth, isShown, most),
    ]),
  );
}

/** The nodes that a view is limited to, and those among them that it must show; undefined for the whole graph. */
export function scopeOf(
  { graph, cycles }: Analysis,
  options: ViewOptions,
  isShown: (node: GraphNode) => boolean,
): { nodes: Set<GraphNode>; core: GraphNode[]; isLoop: boolean } | undefined {
  const { focus } = options;
  if (focus) {
    const own = graph.byId.get(focus.id);
    const starts = own ? [own] : graph.nodes.filter(({ id }) => id.startsWith(`${focus.id}.`));
    if (starts.length) return { nodes: around(starts, focus, isShown), core: own ? starts : [], isLoop: false };
  }
  const cycle = cycles[options.cycle ?? -1];
  const core =
    options.around?.flatMap((id) => graph.byId.get(id) ?? []) ??
    cycle?.loop.slice(0, MOST_LOOP_NODES).map(({ from }) => from);
  if (!core?.length) return undefined;
  const most = standsAlone(core) ? 0 : MOST_NEIGHBOURS;
  return { nodes: around(core, { direction: 'both', depth: 1 }, isShown, most), core, isLoop: true };
}
