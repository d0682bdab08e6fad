import { useMemo, useState, type ReactNode } from 'react';
import { duration, withCommas, type TimedStep, type TimelineReport } from '../../analysis/index.js';
import { selectNode } from '../engine/index.js';
import { Capped, Code, NAME_ROOM, once } from '../ui/index.js';

/** Of a longer path, so many are listed at first: those that took longest. */
const MOST_STEPS = 8;
const VERBS = { create: '', update: 'update', delete: 'destroy', read: 'read' };

function PathStep({ step, isDestroy }: { readonly step: TimedStep; readonly isDestroy: boolean }): ReactNode {
  const { address, node, action, start, seconds, outcome, held } = step;
  const name = <Code text={address} room={NAME_ROOM} />;
  const remarks = [
    start >= 0.5 && `began at ${duration(start)}`,
    !isDestroy && VERBS[action],
    !!held && `held back for ${duration(held)}`,
    outcome !== 'done' && outcome,
  ];
  return (
    <>
      {node === undefined ? (
        <span>{name}</span>
      ) : (
        <button className="node-link" onClick={() => void selectNode(node, true)}>
          {name}
        </button>
      )}
      <p className="soft small">
        <strong>{duration(seconds)}</strong>
        {remarks.map((remark) => remark && ` · ${remark}`)}
      </p>
    </>
  );
}

export function CriticalPath({ timeline }: { readonly timeline: TimelineReport }): ReactNode {
  const { steps, isDestroy, isPathInferred } = timeline;
  const [isWhole, setWhole] = useState(false);
  const path = useMemo(() => steps.filter(({ isCritical }) => isCritical), [steps]);
  if (!path.length) return null;
  const longest = new Set(path.toSorted((a, b) => b.seconds - a.seconds).slice(0, MOST_STEPS));
  const shown = isWhole ? path : path.filter((step) => longest.has(step));
  return (
    <>
      <h4>The critical path{isPathInferred && ', inferred'}</h4>
      {path.length > MOST_STEPS && (
        <p className="soft small">
          {isWhole ? 'All' : `The ${MOST_STEPS} longest of`} its {withCommas(path.length)} steps.{' '}
          <button className="link" onClick={once(() => setWhole(!isWhole))}>
            {isWhole ? 'Show the longest' : 'Show all'}
          </button>
        </p>
      )}
      <Capped items={shown} first={100} className="critical-path">
        {(step) => <PathStep step={step} isDestroy={isDestroy} />}
      </Capped>
    </>
  );
}
