import { useState, type ReactNode } from 'react';
import type { Splits } from '../../analysis/index.js';
import { askAtLength, useEngine, workOut } from '../engine/index.js';
import { Prose } from '../ui/index.js';
import { useOnDemand, useWorkspace, type WorkspaceState } from '../workspace/index.js';
import { Section } from './links.js';

interface Found {
  readonly splits: Splits;
  readonly asked: WorkspaceState;
}

const load = (): Promise<typeof import('./SplitCard.js')> => import('./SplitCard.js');

/** Unlike the revision, this comes back when a simulation is discarded. */
function hasSameSource(a: WorkspaceState, b: WorkspaceState): boolean {
  const areStepsSame =
    a.simulation.length === b.simulation.length && a.simulation.every((step, i) => step === b.simulation[i]);
  return a.files === b.files && a.opening === b.opening && a.varFiles === b.varFiles && areStepsSame;
}

/** The places to cut the root in two, which are worked out only when they are asked for. */
export function Split(): ReactNode {
  const [found, setFound] = useState<Found>();
  const [isLooking, setLooking] = useState(false);
  const isOtherWork = useEngine(({ fixing }) => !!fixing) && !isLooking;
  const current = useWorkspace((state) => (found && hasSameSource(found.asked, state) ? found.splits : undefined));
  const { SplitCard } = useOnDemand(load, isLooking || !!found) ?? {};
  const look = async (): Promise<void> => {
    if (isLooking) return;
    const asked = useWorkspace.getState();
    setLooking(true);
    const outcome = await workOut('The search', () => askAtLength((api) => api.splits()));
    setLooking(false);
    if (!outcome) return;
    setFound({ asked, splits: 'answer' in outcome ? outcome.answer : { splits: [], reason: outcome.failure.text } });
  };
  return (
    <Section title="Split">
      {!current?.splits.length && (
        <button className="link" disabled={isOtherWork} onClick={() => void look()}>
          {isLooking ? 'Looking for places to cut…' : current ? 'Look again' : 'Find places to split this root in two'}
        </button>
      )}
      <div className="stack" aria-live="polite">
        {current?.reason && (
          <p className="small">
            <Prose text={current.reason} />
          </p>
        )}
        {SplitCard && current?.splits.map((split, i) => <SplitCard key={i} split={split} isBest={!i} />)}
      </div>
    </Section>
  );
}
