import { useMemo, useState, type ReactNode } from 'react';
import { writtenName, type TimelineReport } from '../../../analysis/index.js';
import { selectedIds } from '../../../analysis/sharing/index.js';
import {
  describeRow,
  hiddenIn,
  inferredIn,
  isStepOf,
  rowsOf,
  sortSteps,
  timelineTitle,
} from '../../../analysis/view/timeline/index.js';
import { timelineLegend, type TimelineKey } from '../../../picture/timeline/index.js';
import { Code, once } from '../../ui/index.js';
import { hideTimeline, useWorkspace } from '../../workspace/index.js';
import { resetFolds, unfoldAll, useFolds } from './folds.js';
import { Rows } from './Rows.js';

/** More rows than this are slow to draw, and no one reads them. */
const MOST_TO_UNFOLD = 1000;

function Legend({ keys }: { readonly keys: readonly TimelineKey[] }): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      {keys.map(({ label, sample, width }) => (
        <li key={label}>
          <svg width={width} height={16} viewBox={`0 -8 ${width} 16`} aria-hidden="true">
            {sample}
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}

/** The run, between what it is and what its marks mean. */
export function TimelineStage({ timeline }: { readonly timeline: TimelineReport }): ReactNode {
  const { steps } = timeline;
  const { opened, isUnfolded } = useFolds();
  const selection = useWorkspace((state) => state.selection);
  const [currentId, setCurrentId] = useState<string>();
  const sorted = useMemo(() => sortSteps(steps, isUnfolded), [steps, isUnfolded]);
  const rows = useMemo(() => rowsOf(sorted, (id) => opened.has(id)), [sorted, opened]);
  const hidden = useMemo(() => hiddenIn(rows), [rows]);
  const keys = useMemo(() => timelineLegend(timeline, rows), [timeline, rows]);
  const isSelected = useMemo(
    () => isStepOf(selection?.kind === 'edge' ? selection.path : selectedIds(selection)),
    [selection],
  );
  const hasSelectedStep = useMemo(() => steps.some(isSelected), [steps, isSelected]);
  const current = rows.find(({ id }) => id === currentId);
  const isOpened = opened.size > 0 || isUnfolded;
  const mayUnfold = !isOpened && steps.length <= MOST_TO_UNFOLD;
  const inferred = inferredIn(timeline);
  return (
    <div className="timeline">
      <div className="caption">
        <strong>{timelineTitle(timeline)}</strong>
        {inferred && <span>{inferred}</span>}
        {(sorted.folding.length > 0 || isUnfolded) && (
          <p className="folds">
            <span>{hidden ?? 'Every step has a row'}</span>
            {/* It keeps its room while it has nothing to do, so that no row moves when a fold opens. */}
            <button
              className="link"
              disabled={!isOpened && !mayUnfold}
              onClick={once(mayUnfold ? unfoldAll : resetFolds)}
            >
              {mayUnfold ? 'Unfold all' : 'Reset folds'}
            </button>
          </p>
        )}
      </div>
      <Rows {...{ timeline, sorted, rows, isSelected, current }} onCurrent={setCurrentId} />
      <div className="legend-bar">
        {selection?.kind === 'node' && !hasSelectedStep ? (
          <p className="said">
            <Code text={writtenName(selection.id)} /> has no step in this run.{' '}
            <button className="link" onClick={hideTimeline}>
              Show it in the graph
            </button>
          </p>
        ) : (
          current && <p className="said">{describeRow(current)}</p>
        )}
        <Legend keys={keys} />
      </div>
    </div>
  );
}
