import { useEffect, useState, type ReactNode } from 'react';
import { listed } from '../../analysis/index.js';
import { choicesOf, valueFilesOf } from '../../analysis/sharing/index.js';
import type { ShareChoices, Shared } from '../../analysis/workbench/index.js';
import { ask } from '../engine/index.js';
import { Dialog, Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { InstanceKeys, Secrets } from './Contents.js';
import { baseOf, HostedAddress, isLocal, rememberedAddress } from './HostedAddress.js';
import { LinkActions } from './LinkActions.js';
import './share.css';

const SAFEST: ShareChoices = { withValues: false, withSecrets: false, structureOnly: false };
const WITHOUT_SCRIPT =
  'The reader gets what you applied, but not the script that carries its state. Send that too, or share the simulation.';

function cautionsOn({ changedBy, printed, hasLeftOutSimulation }: Shared, isSimulating: boolean): string[] {
  const causes = {
    structure: `Without ${isSimulating ? 'the simulation' : 'the names and values'}, the reader sees another status than you do.`,
    values: 'Leaving out the .tfvars files and data files changes the diagnosis.',
    masks: 'Masking the secrets changes the diagnosis.',
  };
  return [
    ...(changedBy ? [causes[changedBy]] : []),
    ...(printed.length ? [`Of what Terraform printed in ${listed(printed)}, only the cycles are shared.`] : []),
    ...(hasLeftOutSimulation ? ['The simulation is left out, since it edits text that is.'] : []),
  ];
}

export function ShareDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [choices, setChoices] = useState(SAFEST);
  const [prepared, setPrepared] = useState<{ choices: ShareChoices; revision: number; shared: Shared }>();
  const [hosted, setHosted] = useState(() => (isLocal() ? rememberedAddress() : ''));
  const isSimulating = useWorkspace(({ simulation }) => simulation.length > 0);
  const hasValues = useWorkspace((state) => valueFilesOf(state).length > 0);
  const hasAppliedScript = useWorkspace(({ applied }) => applied.some(({ migration }) => migration?.script));
  const revision = useWorkspace((state) => state.revision);
  useEffect(() => {
    const state = useWorkspace.getState();
    let isWanted = true;
    void ask((api) => api.share({ ...choicesOf(state), selection: state.selection }, choices)).then(
      (shared) => isWanted && setPrepared({ choices, revision, shared }),
    );
    return () => void (isWanted = false);
  }, [choices, revision]);
  // What was said stays until the next answer, so that nothing jumps. Its link may hold what has just been left out.
  const shared = prepared?.choices === choices && prepared.revision === revision ? prepared.shared : undefined;
  const said = prepared?.shared;
  const link = shared ? (baseOf(hosted) ?? location.origin + location.pathname) + shared.fragment : '';
  const cautions = said ? cautionsOn(said, isSimulating) : [];
  if (hasAppliedScript && !choices.structureOnly) cautions.push(WITHOUT_SCRIPT);
  const option = (key: keyof ShareChoices, label: string): ReactNode => (
    <label className="check">
      <input
        type="checkbox"
        checked={choices[key]}
        onChange={({ target }) => setChoices({ ...choices, [key]: target.checked })}
      />
      {label}
    </label>
  );
  return (
    <Dialog title="Send this diagnosis" onClose={onClose}>
      <p>
        {choices.structureOnly ? (
          'The link holds only the shape of your configuration: names are replaced, and literals and comments are gone.'
        ) : (
          <>
            The link <strong>contains your source</strong> and its templates, so anyone who has it can read it.
          </>
        )}{' '}
        Nothing is uploaded.
      </p>
      {option('structureOnly', 'Share structure only')}
      {hasValues && !choices.structureOnly && option('withValues', 'Include .tfvars files and data files')}
      {said && !choices.structureOnly && (
        <>
          <Secrets secrets={said.secrets} areIncluded={choices.withSecrets}>
            {option('withSecrets', 'Include secrets')}
          </Secrets>
          <InstanceKeys keys={said.instanceKeys} />
        </>
      )}
      {cautions.length > 0 && (
        <p className="callout caution" role="alert">
          <Prose text={cautions.join(' ')} />
        </p>
      )}
      {isLocal() && <HostedAddress address={hosted} onChange={setHosted} />}
      <LinkActions link={link} savedText={shared?.savedText} />
    </Dialog>
  );
}
