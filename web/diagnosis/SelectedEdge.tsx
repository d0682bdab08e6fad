import type { ReactNode } from 'react';
import type { StepReport } from '../../analysis/index.js';
import { Capped, CopyButton } from '../ui/index.js';
import { cutAsWhatIf } from '../workspace/index.js';
import { Step } from './links.js';
import { Names, namesInSteps } from './Names.js';

/** The edges that one line of the picture stands for. */
export function SelectedEdge({ steps }: { readonly steps: readonly StepReport[] }): ReactNode {
  const cut = (step: StepReport): void => {
    const { from, to, kind } = step;
    const mayHaveParallel = kind === 'implicit' || kind === 'explicit';
    cutAsWhatIf(`Cut ${mayHaveParallel ? `the ${kind} edge ` : ''}\`${from}\` → \`${to}\``, [step]);
  };
  return (
    <Names of={steps} by={namesInSteps}>
      <Capped items={steps} first={6}>
        {(step) => (
          <>
            <Step step={step} />
            <div className="row actions">
              <button className="button" title="See the graph without this edge" onClick={() => cut(step)}>
                Cut as a what-if
              </button>
              <CopyButton text={() => `${step.from}\n${step.to}`}>Copy both addresses</CopyButton>
            </div>
          </>
        )}
      </Capped>
    </Names>
  );
}
