import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { collapsePane, resizePane, SHARE, usePaneSizes, USUAL_SHARES, type SidePane } from '../workspace/index.js';

const KEY_STEP = 2;

/** The border between a side pane and the graph. */
export function Splitter({ pane }: { readonly pane: SidePane }): ReactNode {
  const share = usePaneSizes(({ shares }) => shares[pane]);
  const isCollapsed = usePaneSizes(({ collapsed }) => collapsed[pane] ?? false);
  const isLeft = pane === 'source';
  const toggle = (): void => collapsePane(pane, !isCollapsed);
  const onPointerMove = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    if (currentTarget.hasPointerCapture(pointerId))
      resizePane(pane, (100 * (isLeft ? clientX : innerWidth - clientX)) / innerWidth);
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === 'Enter') toggle();
    if (key === 'ArrowLeft' || key === 'ArrowRight')
      resizePane(pane, share + ((key === 'ArrowRight') === isLeft ? KEY_STEP : -KEY_STEP));
  };
  const label = `${isCollapsed ? 'Show' : 'Hide'} the ${isLeft ? 'left' : 'right'} pane`;
  return (
    <div className={`splitter${isCollapsed ? ' collapsed' : ''}`}>
      <div
        role="separator"
        tabIndex={0}
        aria-orientation="vertical"
        aria-label={`Width of the ${isLeft ? 'left' : 'right'} pane`}
        aria-valuenow={isCollapsed ? 0 : Math.round(share)}
        aria-valuemin={0}
        aria-valuemax={SHARE.most}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={onPointerMove}
        onKeyDown={onKeyDown}
        onDoubleClick={() => resizePane(pane, USUAL_SHARES[pane])}
      />
      <button aria-label={label} title={label} tabIndex={-1} onClick={toggle}>
        {isLeft === isCollapsed ? <ChevronRight size={12} /> : <ChevronLeft size={12} />}
      </button>
    </div>
  );
}
