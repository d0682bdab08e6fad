import { useLayoutEffect, useRef, type RefObject } from 'react';
import type { TimedStep } from '../../../analysis/index.js';
import { foldsAround, type SortedSteps, type TimelineRow } from '../../../analysis/view/timeline/index.js';
import type { Frame } from '../../../picture/timeline/index.js';
import { openFolds } from './folds.js';

/** Scrolls no further than it must. With `toMiddle`, a row that was out of sight gets its neighbours around it. */
export function scrollToRow(scroller: Element, frame: Frame, index: number, toMiddle = false): void {
  const top = index * frame.rowHeight;
  const room = scroller.clientHeight - frame.axisHeight - frame.rowHeight;
  const nearest = Math.min(top, Math.max(top - room, scroller.scrollTop));
  if (nearest !== scroller.scrollTop) scroller.scrollTop = toMiddle ? top - room / 2 : nearest;
}

interface Shown {
  readonly scroller: RefObject<HTMLElement | null>;
  readonly frame: Frame;
  readonly sorted: SortedSteps;
  readonly rows: readonly TimelineRow[];
  /** A new function for each new selection. */
  readonly isSelected: (step: TimedStep) => boolean;
  readonly current: TimelineRow | undefined;
  readonly onCurrent: (id: string | undefined) => void;
  /** False while a phone shows another tab. */
  readonly isShown: boolean;
}

/** Opens the way to what is selected elsewhere and scrolls to it, once for each selection. */
export function useSelectionInSight(shown: Shown): void {
  const followed = useRef<Shown['isSelected']>(undefined);
  useLayoutEffect(() => {
    const { scroller, frame, sorted, rows, isSelected, current, onCurrent, isShown } = shown;
    if (!isShown || !scroller.current || followed.current === isSelected) return;
    const isWhollySelected = ({ steps }: TimelineRow): boolean => steps.every(isSelected);
    const index = current && isWhollySelected(current) ? rows.indexOf(current) : rows.findIndex(isWhollySelected);
    const folds = index < 0 ? foldsAround(sorted, isSelected) : [];
    // The rows come again with these open, and then the selection has one.
    if (folds.length) return openFolds(folds);
    followed.current = isSelected;
    if (index < 0) return;
    onCurrent(rows[index]?.id);
    scrollToRow(scroller.current, frame, index, rows[index] !== current);
  });
}
