import type { ReactNode } from 'react';
import { Prose } from '../../ui/index.js';
import type { Drag } from './dragging.js';

const GAP = 14;

/** Outlines where a drag would end, and says beside the pointer what letting go would do. */
export function DragHint({ drag: { pointer, room, outline, hint } }: { readonly drag: Drag }): ReactNode {
  // It keeps to the side of the pointer that has more room.
  const across = pointer.x < room.width / 2 ? { left: pointer.x + GAP } : { right: room.width - pointer.x + GAP };
  const down = pointer.y < room.height / 2 ? { top: pointer.y + GAP } : { bottom: room.height - pointer.y + GAP };
  return (
    <div className={outline ? 'map-drag' : 'map-drag refusing'}>
      {outline && (
        <div
          className="map-drop"
          style={{ left: outline.x, top: outline.y, width: outline.width, height: outline.height }}
        />
      )}
      <div className="map-drag-hint" style={{ ...across, ...down }}>
        <p>
          <Prose text={hint} />
        </p>
        <p className="soft">Escape cancels</p>
      </div>
    </div>
  );
}
