import { X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { ImpactReport } from '../../analysis/index.js';
import type { Inputs } from '../../analysis/sharing/index.js';
import { NodeSearch } from '../graph/index.js';
import { Code, Prose } from '../ui/index.js';
import { choose, toggleChosen, useWorkspace } from '../workspace/index.js';
import { Impact } from './Impact.js';
import { PictureLink, Section } from './links.js';

type Choice = 'replace' | 'change';

function Chips({ choice, addresses }: { readonly choice: Choice; readonly addresses: readonly string[] }): ReactNode {
  return addresses.map((address) => (
    <button
      key={address}
      className="button chip"
      aria-label={`Stop ${choice === 'replace' ? 'replacing' : 'changing'} ${address}`}
      onClick={() => toggleChosen(choice, address)}
    >
      <Code text={address} />
      <X size={13} />
    </button>
  ));
}

function Picker({ choice }: { readonly choice: Choice }): ReactNode {
  return (
    <NodeSearch
      label={choice === 'replace' ? 'Add an address to replace' : 'Add a variable or resource to change'}
      purpose={choice}
      opensUp
      onChoose={(address) => toggleChosen(choice, address)}
    />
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
          <div className="row">
            <Chips choice="replace" addresses={replace} />
            <Chips choice="change" addresses={change ?? []} />
            {impact && <PictureLink />}
          </div>
          {problem && (
            <p className="callout bad">
              <Prose text={problem} />
            </p>
          )}
          {impact && <Impact impact={impact} />}
          <Picker choice="replace" />
          <Picker choice="change" />
        </>
      )}
    </Section>
  );
});
