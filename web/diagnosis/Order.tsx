import { memo, useCallback, useState, type ReactNode } from 'react';
import { counted, duration, withCommas, shortNames, type OrderReport, type ShortNames } from '../../analysis/index.js';
import { useDiagnosed, useQuery } from '../engine/index.js';
import { Capped } from '../ui/index.js';
import { drawChain } from './drawing.js';
import { NodeLink, Section, Step } from './links.js';
import { Names } from './Names.js';

function namesInOrder({ create, blocked, withoutInstances = [], dependsOn }: OrderReport): ShortNames {
  return shortNames(
    [...create.flat(), ...blocked, ...withoutInstances],
    dependsOn.map(({ sentence }) => sentence),
  );
}

function Waves({ waves }: { readonly waves: OrderReport['create'] }): ReactNode {
  return (
    <Capped items={waves} first={10}>
      {(wave, i) => (
        <div className="wave">
          <span className="step-number">{i + 1}</span>
          <Capped items={wave} first={6} className="chain plain-list">
            {(id) => <NodeLink id={id} />}
          </Capped>
        </div>
      )}
    </Capped>
  );
}

function verdictOn({ lengthens, seconds }: OrderReport['dependsOn'][number]): string {
  if (seconds !== undefined) return `added ${seconds ? duration(seconds) : 'no time'}`;
  return lengthens ? 'lengthens it' : 'does not';
}

export const Order = memo(function Order({ startsOpen }: { readonly startsOpen: boolean }): ReactNode {
  const [asked, setAsked] = useState(false);
  const isOpen = asked || startsOpen;
  const isBetweenRoots = useDiagnosed(({ summary }) => summary.input) === 'roots';
  const isPartial = useDiagnosed(({ summary }) => summary.verdict.isPartial);
  const order = useQuery(useCallback(async (api) => (isOpen ? api.order() : undefined), [isOpen]));
  if (!isOpen || !order)
    return (
      <Section title="Order">
        <button className="link" onClick={() => setAsked(true)}>
          Show the creation and destroy order
        </button>
      </Section>
    );
  const { create, destroy, longestChain, blocked, withoutInstances = [], dependsOn } = order;
  const entries = dependsOn.filter(({ isCopy, isBlocked }) => !isCopy && !isBlocked);
  const list = (ids: readonly string[]): ReactNode => (
    <Capped items={ids} className="chain plain-list">
      {(id) => <NodeLink id={id} />}
    </Capped>
  );
  return (
    <Section title="Order">
      <Names of={order} by={namesInOrder}>
        <p className="soft small">
          {order.isApply ? 'The apply' : isBetweenRoots ? 'Running them all' : 'Creation'} takes{' '}
          {counted(create.length, 'wave')}.{' '}
          {isPartial ? 'What was not understood may add more waits.' : 'What is in one wave can run in parallel.'}
        </p>
        <Waves waves={create} />
        {blocked.length > 0 && (
          <details>
            <summary>{withCommas(blocked.length)} blocked by a cycle</summary>
            {list(blocked)}
          </details>
        )}
        {withoutInstances.length > 0 && (
          <details>
            <summary>{withCommas(withoutInstances.length)} with no instances, so in no wave</summary>
            {list(withoutInstances)}
          </details>
        )}
        {longestChain.length > 1 && (
          <details>
            <summary>
              Longest chain: {counted(longestChain.length, 'step')}
              {order.seconds !== undefined && `, ${duration(order.seconds)} by the log’s times`}
            </summary>
            {list(longestChain)}
            <button
              className="link small"
              onClick={() =>
                drawChain(
                  'The longest chain',
                  longestChain.toReversed().map((node) => ({ node })),
                )
              }
            >
              Draw it
            </button>
          </details>
        )}
        {destroy.length > 0 && (
          <details>
            <summary>Destroy order</summary>
            <Waves waves={destroy} />
          </details>
        )}
        {entries.length > 0 && (
          <details>
            <summary>Does each depends_on lengthen the chain?</summary>
            <Capped items={entries}>
              {(step) => (
                <div className="entry-head">
                  <div>
                    <Step step={step} />
                    {step.calls > 1 && (
                      <p className="soft small step-note">One line, in {step.calls} calls of its module</p>
                    )}
                  </div>
                  <span className={`badge ${step.lengthens ? 'caution' : 'plain'}`}>{verdictOn(step)}</span>
                </div>
              )}
            </Capped>
          </details>
        )}
      </Names>
    </Section>
  );
});
