import { useCallback, type ReactNode } from 'react';
import { shortNames, writtenName, type ShortNames, type StepReport } from '../../analysis/index.js';
import { ask, useQuery } from '../engine/index.js';
import { Capped } from '../ui/index.js';
import { showAnswer, turnTo, useWorkspace } from '../workspace/index.js';
import { Step } from './links.js';
import { Names } from './Names.js';
import { Title } from './Title.js';

/** Where there is no path, there is nothing to draw, and the text says so. */
export async function showTrace(from: string, to: string): Promise<void> {
  const trace = { from, to };
  showAnswer({ trace });
  const traced = await ask((api) => api.trace(from, to));
  if (traced?.steps && useWorkspace.getState().view.trace === trace) turnTo('graph');
}

interface Path {
  readonly ends: readonly string[];
  readonly steps?: readonly StepReport[] | undefined;
}

function namesOnPath({ ends, steps = [] }: Path): ShortNames {
  return shortNames(
    [...ends, ...steps.flatMap(({ from, to }) => [from, to])],
    steps.map(({ sentence }) => sentence),
  );
}

/** It belongs to the view and not to the selection, so it stays while one of its steps is chosen. */
export function Traced({ from, to }: { readonly from: string; readonly to: string }): ReactNode {
  const traced = useQuery(
    useCallback(async (api) => ({ ...(await api.trace(from, to)), ends: [from, to].map(writtenName) }), [from, to]),
  );
  if (!traced) return null;
  const [waiter, awaited] = traced.ends.map((name) => `\`${name}\``);
  return (
    <Names of={traced} by={namesOnPath}>
      <div className="stack">
        <div className="entry-head">
          <Title
            text={traced.steps ? `Why ${waiter} waits for ${awaited}` : `${waiter} does not wait for ${awaited}.`}
          />
          <button className="link small" onClick={() => showAnswer({})}>
            Clear
          </button>
        </div>
        <Capped items={traced.steps ?? []} className="steps">
          {(step, i) => <Step step={step} number={i + 1} />}
        </Capped>
        {traced.isReversed && (
          <button className="link" onClick={() => void showTrace(to, from)}>
            It is the other way round. Show why
          </button>
        )}
      </div>
    </Names>
  );
}
