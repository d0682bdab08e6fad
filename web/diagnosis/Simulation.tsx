import type { ReactNode } from 'react';
import type { FileDiff } from '../../analysis/index.js';
import type { Simulated } from '../engine/index.js';
import { Capped, Diff, once } from '../ui/index.js';
import { applySimulation, discardSimulation } from '../workspace/index.js';
import { ActionButton } from './ActionButton.js';
import { Consequences } from './FixCard.js';
import { FixTitle } from './FixTitle.js';
import { Runs } from './Runs.js';
import { SafetyBadge } from './SafetyBadge.js';
import { PictureLink, Section } from './links.js';
import { Names, namesInTitles } from './Names.js';

/** The stacked steps, with the buttons that end the simulation. */
export function SimulatedSteps({
  simulation: { steps, diffs, runs },
  revision,
}: {
  readonly simulation: Simulated;
  readonly revision: number;
}): ReactNode {
  return (
    <div className="section simulation">
      <div className="row">
        <h3>Simulation</h3>
        <button className="button push" onClick={once(discardSimulation)}>
          Discard
        </button>
        {diffs.length > 0 && (
          <ActionButton
            className="primary"
            title="Write these edits into the source here"
            act={() => applySimulation({ revision, steps })}
          >
            Apply
          </ActionButton>
        )}
      </div>
      <Names of={steps} by={namesInTitles}>
        <Capped items={steps} first={6}>
          {({ title, cuts, consequences, run }, i) => (
            <div className="stack">
              <FixTitle
                fix={{ title, inModule: consequences?.inModule }}
                number={steps.length > 1 ? i + 1 : undefined}
              />
              <SafetyBadge safety={consequences?.safety} moved={consequences?.moved} />
              {cuts.length > 0 && (
                <p className="small">
                  <span className="badge caution">What-if</span> Cut on the graph only: no source changes, and Terraform
                  still sees the dependency.
                </p>
              )}
              {runs && run !== undefined && <Runs runs={runs} shown={run} />}
              {consequences && <Consequences fix={consequences} />}
            </div>
          )}
        </Capped>
      </Names>
      <PictureLink />
    </div>
  );
}

export function Changes({ diffs }: { readonly diffs: readonly FileDiff[] }): ReactNode {
  if (!diffs.length) return null;
  return (
    <Section title="The change">
      <Capped items={diffs} first={8}>
        {(diff) => <Diff diff={diff} />}
      </Capped>
    </Section>
  );
}
