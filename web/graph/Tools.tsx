import { Maximize, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Filters } from './Filters.js';

function Tool({
  label,
  shortcut,
  onClick,
  children,
}: {
  readonly label: string;
  readonly shortcut: string;
  readonly onClick: () => void;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <button
      className="button icon"
      aria-label={label}
      title={`${label} (${shortcut})`}
      aria-keyshortcuts={shortcut}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

interface Props {
  /** They keep their places while they are off, so that no button moves under the pointer. */
  readonly isOff: boolean;
  readonly zoomBy: (factor: number) => void;
  readonly fit: () => void;
}

/** What the view and the map have, and the timeline does not. */
export function Tools({ isOff, zoomBy, fit }: Props): ReactNode {
  return (
    <fieldset className="tools" disabled={isOff}>
      <Tool label="Zoom out" shortcut="-" onClick={() => zoomBy(1 / 1.3)}>
        <Minus size={15} />
      </Tool>
      <Tool label="Zoom in" shortcut="+" onClick={() => zoomBy(1.3)}>
        <Plus size={15} />
      </Tool>
      <Tool label="Fit" shortcut="f" onClick={fit}>
        <Maximize size={15} />
      </Tool>
      <Filters />
    </fieldset>
  );
}
