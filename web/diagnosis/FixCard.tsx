import { useId, type ReactNode } from 'react';
import type { FixReport } from '../../analysis/index.js';
import { simulateFix } from '../engine/index.js';
import { CopyButton, NAME_ROOM, Prose } from '../ui/index.js';
import { ActionButton } from './ActionButton.js';
import { FixTitle } from './FixTitle.js';
import { Runs } from './Runs.js';
import { SafetyBadge } from './SafetyBadge.js';
import { Script, ScriptButtons } from './Script.js';
import { Step } from './links.js';

/** What a fix costs, and what to do where it is already deployed. */
export function Consequences({
  fix: { costs, migration },
}: {
  readonly fix: Pick<FixReport, 'costs' | 'migration'>;
}): ReactNode {
  return (
    <>
      {costs.length > 0 && (
        <ul className="bullets small">
          {costs.map((cost) => (
            <li key={cost}>
              <Prose text={cost} room={NAME_ROOM} />
            </li>
          ))}
        </ul>
      )}
      {migration?.script && <ScriptButtons text={migration.script} path={migration.scriptFile} />}
      {migration && (
        <details className="small">
          <summary>For existing infrastructure</summary>
          <div className="stack">
            <ul className="bullets">
              {[...migration.steps, migration.plan].map((step) => (
                <li key={step}>
                  <Prose text={step} />
                </li>
              ))}
            </ul>
            {migration.code && (
              <>
                <pre className="code">{migration.code}</pre>
                <CopyButton className="link" text={() => migration.code ?? ''}>
                  Copy these blocks
                </CopyButton>
              </>
            )}
            {migration.script && <Script text={migration.script} />}
          </div>
        </details>
      )}
    </>
  );
}

export function FixCard({
  fix,
  isBest,
  onSimulate,
}: {
  readonly fix: FixReport;
  readonly isBest: boolean;
  readonly onSimulate?: (() => void) | undefined;
}): ReactNode {
  const { summary, kind, safety, cut, resolves, runs, obstacles = [] } = fix;
  const titleId = useId();
  const isManual = kind === 'manual';
  const start = (): void => {
    onSimulate?.();
    void simulateFix(fix);
  };
  const body = (
    <>
      <p className="small">
        <Prose text={summary} room={NAME_ROOM} />
      </p>
      {cut.map((step) => (
        <Step key={step.from + step.to} step={step} />
      ))}
      {runs && <Runs runs={runs} />}
      <Consequences fix={{ ...fix, costs: [...fix.costs, ...obstacles] }} />
    </>
  );
  return (
    <div className={`fix stack${isBest ? ' best' : ''}`}>
      <div className="fix-head">
        <p className="fix-kind">
          {isManual ? 'Needs a decision' : isBest ? 'Best fix' : 'Fix'} · {kind}
          {resolves === false && !isManual && ' · one step of several'}
          {resolves === undefined && ' · tried when you simulate it'}
        </p>
        {(!isManual || cut.length > 0) && (
          <ActionButton className={isBest ? 'primary' : ''} aria-describedby={titleId} act={start}>
            Simulate
          </ActionButton>
        )}
      </div>
      <FixTitle id={titleId} fix={fix} />
      <SafetyBadge safety={safety} />
      {isBest || isManual ? (
        body
      ) : (
        <details>
          <summary className="small">What it does and costs</summary>
          <div className="stack">{body}</div>
        </details>
      )}
    </div>
  );
}
