import { useId, useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { TimedStep, TimelineReport } from '../../../analysis/index.js';
import { describeRow, rowsOf, type SortedSteps, type TimelineRow } from '../../../analysis/view/timeline/index.js';
import { Axis, Backdrop, frameOf, labelsOf, Row, Textures } from '../../../picture/timeline/index.js';
import { selectNode } from '../../engine/index.js';
import { once } from '../../ui/index.js';
import { select } from '../../workspace/index.js';
import { toggleFold } from './folds.js';
import { rowAfterKey } from './keys.js';
import { scrollToRow, useSelectionInSight } from './use-selection-in-sight.js';

interface Props {
  readonly timeline: TimelineReport;
  readonly sorted: SortedSteps;
  readonly rows: readonly TimelineRow[];
  readonly isSelected: (step: TimedStep) => boolean;
  /** The row that the keys act on. */
  readonly current: TimelineRow | undefined;
  readonly onCurrent: (id: string | undefined) => void;
}

/** A tree of rows, which scrolls under its axis. */
export function Rows({ timeline, sorted, rows, isSelected, current, onCurrent }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const treeId = useId();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const resizing = new ResizeObserver(() => setWidth(element.clientWidth));
    resizing.observe(element);
    setWidth(element.clientWidth);
    return () => resizing.disconnect();
  }, []);

  // The columns follow the rows with which it opens, so that no bar moves when a fold does.
  const { steps, seconds, actualSeconds } = timeline;
  const frame = useMemo(
    () => frameOf({ steps, seconds, actualSeconds }, rowsOf(sorted), width || innerWidth),
    [steps, seconds, actualSeconds, sorted, width],
  );
  const labels = useMemo(() => labelsOf(rows, frame), [rows, frame]);
  const descriptions = useMemo(() => rows.map(describeRow), [rows]);
  const lit = useMemo(() => rows.map((row) => row.fold !== 'open' && row.steps.some(isSelected)), [rows, isSelected]);
  useSelectionInSight({ scroller, frame, sorted, rows, isSelected, current, onCurrent, isShown: width > 0 });

  const choose = (row: TimelineRow): void => {
    onCurrent(row.id);
    const node = row.steps[0]?.node;
    if (row.fold) toggleFold(row.id);
    else if (node === undefined) select(undefined);
    else void selectNode(node);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (key === 'Escape') return onCurrent(undefined);
    const isTurning = current?.fold && key === (current.fold === 'open' ? 'ArrowLeft' : 'ArrowRight');
    const page = Math.floor(event.currentTarget.clientHeight / frame.rowHeight) - 2;
    const next = rowAfterKey(key, rows, current, page);
    if (current && (isTurning || key === 'Enter' || key === ' ')) choose(current);
    else if (next !== undefined) {
      onCurrent(rows[next]?.id);
      scrollToRow(event.currentTarget, frame, next);
    } else return;
    event.preventDefault();
  };

  const { rowHeight } = frame;
  return (
    <div
      className="timeline-rows"
      ref={scroller}
      role="tree"
      aria-label="The steps of the run, in the order of their start"
      aria-multiselectable
      aria-activedescendant={current && `${treeId}${rows.indexOf(current)}`}
      tabIndex={0}
      data-pane-focus
      onKeyDown={onKeyDown}
      onFocus={({ target }) => !current && target.matches(':focus-visible') && onCurrent(rows[0]?.id)}
    >
      <svg className="timeline-axis" width={frame.width} height={frame.axisHeight} aria-hidden="true">
        <Textures />
        <Axis timeline={timeline} frame={frame} />
      </svg>
      <svg width={frame.width} height={rows.length * rowHeight} role="none">
        <Backdrop timeline={timeline} frame={frame} rows={rows} />
        {rows.map((row, i) => (
          <g
            key={row.id}
            id={`${treeId}${i}`}
            className={row === current ? 'current' : undefined}
            role="treeitem"
            aria-label={descriptions[i]}
            aria-level={row.depth + 1}
            aria-expanded={row.fold && row.fold === 'open'}
            aria-selected={lit[i]}
            transform={`translate(0 ${i * rowHeight})`}
            onClick={once(() => choose(row))}
          >
            <rect className="ground" x={1} y={0.5} width={frame.width - 2} height={rowHeight - 1} rx={4} />
            <Row row={row} label={labels[i] ?? ''} frame={frame} />
          </g>
        ))}
      </svg>
    </div>
  );
}
