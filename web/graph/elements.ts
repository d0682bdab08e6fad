import type { ElementDefinition } from 'cytoscape';
import { sizeOf, wrapLabel, type Point } from './layout/index.js';
import type { Picture } from './use-picture.js';

/** Which graph of a simulation is shown. Nodes keep their places in all three. */
export type Side = 'before' | 'changes' | 'after';

/** Cytoscape places a bend by its share of the way and its distance from the straight line. */
function bendsOf(
  from: Point,
  to: Point,
  route: readonly Point[],
  isArc = false,
): { weights: number[]; distances: number[] } {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  // An arc gets only halfway to its control point.
  const points = !isArc
    ? route
    : route.map(({ x, y }) => ({ x: 2 * x - (from.x + to.x) / 2, y: 2 * y - (from.y + to.y) / 2 }));
  return {
    weights: points.map(({ x, y }) => ((x - from.x) * dx + (y - from.y) * dy) / length ** 2),
    distances: points.map(({ x, y }) => ((y - from.y) * dx - (x - from.x) * dy) / length),
  };
}

export const elementId = (id: string): string => `n ${id}`;

export function elementsOf({ view, layout: { positions, routes, isRing } }: Picture, side: Side): ElementDefinition[] {
  const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(' ');
  const markClass = (mark: string | undefined): string | undefined =>
    !mark || side === 'changes' ? mark : (mark === 'added') === (side === 'before') ? 'absent' : undefined;
  const parentOf = (group: string | undefined): string | undefined => group && `g ${group}`;
  return [
    ...view.groups.map(({ id, label, group }) => ({
      data: { id: parentOf(id), node: id, label, parent: parentOf(group) },
      classes: 'group',
    })),
    ...view.nodes.map((node) => ({
      data: {
        id: elementId(node.id),
        node: node.id,
        label: node.lines.join('\n'),
        parent: parentOf(node.group),
        ...sizeOf(node),
      },
      position: { x: 0, y: 0, ...positions.get(node.id) },
      classes: classes(
        'sized',
        node.kind,
        node.folded && 'folded',
        node.missing && 'missing',
        node.onCycle && 'cycle',
        node.read && `read-${node.read}`,
        node.effect && !node.read && `effect-${node.effect}`,
        markClass(node.mark),
      ),
    })),
    ...view.edges.map(({ id, from, to, kind, label, onCycle, unconfirmed, mark, path }) => {
      const [start, end, route] = [positions.get(from), positions.get(to), routes.get(id)];
      const bends = start && end && route?.length ? bendsOf(start, end, route, isRing) : undefined;
      return {
        data: {
          id: `e ${id}`,
          source: elementId(from),
          target: elementId(to),
          path,
          label: mark === 'removed' && side === 'changes' ? 'removed' : wrapLabel(label),
          ...bends,
        },
        classes: classes(
          kind,
          bends && (isRing ? 'curved' : 'routed'),
          onCycle && 'cycle',
          unconfirmed && 'unconfirmed',
          markClass(mark),
        ),
      };
    }),
  ];
}
