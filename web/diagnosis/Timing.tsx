import { X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { counted, impactNotes, type DataSourceReport, type ImpactReport } from '../../analysis/index.js';
import type { Inputs } from '../../analysis/sharing/index.js';
import { showChain } from '../engine/index.js';
import { NodeSearch } from '../graph/index.js';
import { Capped, Prose } from '../ui/index.js';
import { choose, toggleChosen, useWorkspace } from '../workspace/index.js';
import { Chain, NodeLink, PlaceLink, Section } from './links.js';

const READ_TONES = { plan: 'good', apply: 'caution', unknown: 'plain' };
const READ_ORDER = ['apply', 'unknown', 'plan'];
const EFFECTS = {
  replaced: ['bad', 'replaced'],
  changed: ['caution', 'changes'],
  'may-change': ['plain', 'may change'],
  deferred: ['caution', 'read deferred'],
  ignored: ['good', 'stopped'],
  waits: ['plain', 'only waits'],
} as const;

function Impact({ impact }: { readonly impact: ImpactReport }): ReactNode {
  return (
    <>
      <Capped items={impactNotes(impact)} first={4}>
        {(note, i) => (
          <p className={`callout ${i < impact.preventDestroy.length ? 'bad' : 'plain'}`}>
            <Prose text={note} />
          </p>
        )}
      </Capped>
      <Capped items={impact.effects} className="entries">
        {({ id, effect, explanation, location }) => (
          <>
            <div className="entry-head">
              <NodeLink id={id} />
              <span className={`badge ${EFFECTS[effect][0]}`}>{EFFECTS[effect][1]}</span>
            </div>
            <p className="small">
              <Prose text={explanation} /> <PlaceLink place={location} />
            </p>
          </>
        )}
      </Capped>
    </>
  );
}

function Chosen({
  choice,
  addresses,
}: {
  readonly choice: 'replace' | 'change';
  readonly addresses: readonly string[];
}): ReactNode {
  return (
    <>
      {addresses.length > 0 && (
        <div className="row">
          {addresses.map((address) => (
            <button
              key={address}
              className="button chip"
              aria-label={`Stop ${choice === 'replace' ? 'replacing' : 'changing'} ${address}`}
              onClick={() => toggleChosen(choice, address)}
            >
              <code>{address}</code>
              <X size={13} />
            </button>
          ))}
        </div>
      )}
      <NodeSearch
        label={choice === 'replace' ? 'Add an address to replace' : 'Add a variable or resource to change'}
        purpose={choice}
        opensUp
        onChoose={(address) => toggleChosen(choice, address)}
      />
    </>
  );
}

export const Scenario = memo(function Scenario({
  impact,
  problem,
  assumed,
}: {
  /** By the diagnosis, which follows the settings until the user chooses. */
  readonly assumed: Inputs['scenario'];
  readonly impact: ImpactReport | undefined;
  readonly problem: string | undefined;
}): ReactNode {
  const scenario = useWorkspace((state) => state.scenario) ?? assumed;
  const replace = useWorkspace((state) => state.replace);
  const change = useWorkspace((state) => state.change);
  return (
    <Section title={scenario === 'replace' ? 'Impact' : 'What happens when'}>
      <label className="row">
        <span className="soft">Scenario</span>
        <select
          className="grow"
          value={scenario}
          onChange={({ target }) => choose({ scenario: target.value as Inputs['scenario'] })}
        >
          <option value="first-apply">First apply</option>
          <option value="steady">Steady state</option>
          <option value="replace">Something is replaced or changed</option>
        </select>
      </label>
      {scenario === 'replace' && (
        <>
          <Chosen choice="replace" addresses={replace} />
          <Chosen choice="change" addresses={change ?? []} />
          {problem && (
            <p className="callout bad">
              <Prose text={problem} />
            </p>
          )}
          {impact && <Impact impact={impact} />}
        </>
      )}
    </Section>
  );
});

export const DataSources = memo(function DataSources({
  sources,
}: {
  readonly sources: readonly DataSourceReport[];
}): ReactNode {
  if (!sources.length) return null;
  const rank = ({ read, hasInstances }: DataSourceReport): number =>
    hasInstances ? READ_ORDER.indexOf(read) : READ_ORDER.length;
  return (
    <Section title="Data sources" count={sources.length}>
      <Capped items={sources.toSorted((a, b) => rank(a) - rank(b))} className="entries">
        {({ id, read, reason, explanation, chain, knownAfterApply, location, hasInstances }) => (
          <div className="stack tight">
            <div className="entry-head">
              <button
                className="node-link"
                title="Draw its chain of causes"
                onClick={() =>
                  showChain(`When \`${id}\` is read, and why`, chain.length ? chain : [{ node: id }], location)
                }
              >
                <Prose text={`\`${id}\``} />
              </button>
              <span className={`badge ${hasInstances ? READ_TONES[read] : 'plain'}`}>
                {hasInstances ? read : 'no instances'}
              </span>
            </div>
            <p className="small">
              <Prose text={explanation} /> {reason && <code className="soft">({reason})</code>}
            </p>
            <Chain chain={chain} />
            {knownAfterApply.length > 0 && (
              <details className="small" open={knownAfterApply.length < 4}>
                <summary>Makes {counted(knownAfterApply.length, 'value')} “(known after apply)”</summary>
                <Capped items={knownAfterApply} className="chain plain-list">
                  {({ node, attribute, location: place }) => (
                    <>
                      <code>{attribute}</code> of <NodeLink id={node} /> <PlaceLink place={place} />
                    </>
                  )}
                </Capped>
              </details>
            )}
          </div>
        )}
      </Capped>
    </Section>
  );
});
