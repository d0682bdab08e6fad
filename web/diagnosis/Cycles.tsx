import { memo, type ReactNode } from 'react';
import {
  counted,
  defeatsWorkarounds,
  FAILED_WORKAROUNDS,
  namesInCycle,
  type CycleReport,
  type ShortNames,
} from '../../analysis/index.js';
import { FIRST_CYCLES } from '../engine/index.js';
import { Capped, NAME_ROOM, Prose } from '../ui/index.js';
import { select, showAnswer, useWorkspace } from '../workspace/index.js';
import { drawAnswer } from './drawing.js';
import { FixCard } from './FixCard.js';
import { LaterFixes } from './LaterFixes.js';
import { NodeLink, Step } from './links.js';
import { Names, SharedModule } from './Names.js';

/** A long loop is cut short, so that its fix is still in sight. */
const STEPS_BEFORE_FIX = 4;

const namesIn = (cycle: CycleReport): ShortNames => namesInCycle(cycle, NAME_ROOM);

function Cycle({
  cycle,
  number,
  isAlone,
}: {
  readonly cycle: CycleReport;
  readonly number: number;
  readonly isAlone: boolean;
}): ReactNode {
  const { id, members, steps, certain, reported, phase, note, fixes, written = [] } = cycle;
  const [first = ''] = members;
  const isSimulating = useWorkspace(({ simulation }) => simulation.length > 0);
  const showInGraph = (): void => {
    const { cycleMember, focus } = useWorkspace.getState().view;
    if (!isAlone && (focus ?? !(cycleMember === undefined ? number === 1 : members.includes(cycleMember))))
      showAnswer({ cycleMember: first });
  };
  const choose = (): void => {
    select({ kind: 'cycle', id: first });
    drawAnswer({ cycleMember: first, whole: false });
  };
  const memberList = (
    <Capped items={members} first={20} className="chain plain-list">
      {(member) => <NodeLink id={member} />}
    </Capped>
  );
  return (
    <div className="section">
      <div className="row">
        <h3>
          {isAlone ? (steps.length ? 'The loop' : 'Its members') : `${certain ? 'Cycle' : 'Possible cycle'} ${number}`}
        </h3>
        {reported && <span className="badge plain">from your error</span>}
        {phase === 'apply' && <span className="badge caution">from state</span>}
        {steps.length > 0 && (
          <button className={`link small push${isAlone ? ' narrow-only' : ''}`} onClick={choose}>
            Draw it
          </button>
        )}
      </div>
      <SharedModule />
      {steps.length ? (
        <Capped
          items={steps}
          first={steps.length > STEPS_BEFORE_FIX + 2 ? STEPS_BEFORE_FIX : steps.length}
          className="steps"
        >
          {(step, i) => <Step step={step} number={i + 1} onChoose={showInGraph} />}
        </Capped>
      ) : (
        memberList
      )}
      {steps.length > 0 && members.length > steps.length && (
        <details className="small">
          <summary>The shortest loop in a knot of {counted(members.length, 'member')}</summary>
          {memberList}
        </details>
      )}
      {written.length > 0 && (
        <>
          <p className="soft small">The source has these waits between them:</p>
          <Capped items={written} first={STEPS_BEFORE_FIX} className="steps">
            {(step) => <Step step={step} />}
          </Capped>
        </>
      )}
      {note && (
        <p className="callout caution">
          <Prose text={note} />
        </p>
      )}
      {fixes.map((fix, i) => (
        <FixCard key={fix.id} fix={fix} isBest={i === 0} onSimulate={isSimulating ? undefined : showInGraph} />
      ))}
      <LaterFixes id={id} onSimulate={isSimulating ? undefined : showInGraph} />
      {defeatsWorkarounds(cycle) && (
        <details className="small">
          <summary>Why the usual workarounds fail</summary>
          <ul className="bullets">
            {FAILED_WORKAROUNDS.map(({ attempt, why }) => (
              <li key={attempt}>
                <strong>
                  <Prose text={attempt} />.
                </strong>{' '}
                {why}
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

export const Cycles = memo(function Cycles({ cycles }: { readonly cycles: readonly CycleReport[] }): ReactNode {
  const own = cycles.filter(({ isBetweenStates }) => !isBetweenStates);
  return (
    <Capped items={own} first={FIRST_CYCLES} className="sections">
      {(cycle, i) => (
        <Names of={cycle} by={namesIn}>
          <Cycle cycle={cycle} number={i + 1} isAlone={own.length === 1} />
        </Names>
      )}
    </Capped>
  );
});
