import { memo, type ReactNode } from 'react';
import type { View } from '../../analysis/index.js';
import type { Layout } from '../geometry.js';
import { Box, Frame, FrameTitle } from './Box.js';
import { Arrowheads, Line, LineLabel } from './Line.js';

/** A view at the places of a layout, which may hold more than the view does. */
export const Scene = memo(function Scene({
  view,
  layout,
}: {
  readonly view: View;
  readonly layout: Layout;
}): ReactNode {
  const placed = <T extends { id: string }, P>(
    items: readonly T[],
    places: ReadonlyMap<string, P>,
    draw: (item: T, place: P) => ReactNode,
  ): ReactNode[] =>
    items.map((item) => {
      const place = places.get(item.id);
      return place && draw(item, place);
    });
  // What is on a cycle is drawn last, and so lies on top.
  const edges = view.edges.toSorted((a, b) => Number(a.onCycle) - Number(b.onCycle));
  return (
    <g style={{ fontFamily: 'var(--font-code)', fontVariantLigatures: 'none' }}>
      <Arrowheads />
      {placed(view.groups, layout.rects, (group, rect) => (
        <Frame key={group.id} rect={rect} />
      ))}
      {placed(edges, layout.routes, (edge, route) => (
        <Line key={edge.id} edge={edge} route={route} />
      ))}
      {placed(view.groups, layout.rects, (group, rect) => (
        <FrameTitle key={group.id} group={group} rect={rect} />
      ))}
      {placed(view.nodes, layout.rects, (node, rect) => (
        <Box key={node.id} node={node} rect={rect} wrap={layout.wrap} />
      ))}
      {placed(edges, layout.routes, (edge, route) => (
        <LineLabel key={edge.id} edge={edge} route={route} hasRoom={layout.hasRoomForSteps && edge.from !== edge.to} />
      ))}
    </g>
  );
});
