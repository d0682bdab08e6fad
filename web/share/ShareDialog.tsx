import { useEffect, useState, type ReactNode } from 'react';
import { counted } from '../../analysis/index.js';
import { choicesOf, holdsPrivateValues, LONGEST_LINK } from '../../analysis/sharing/index.js';
import type { ShareChoices, Shared } from '../../analysis/workbench/index.js';
import { ask } from '../engine/index.js';
import { CopyButton, Dialog, download } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { baseOf, HostedAddress, isLocal, rememberedAddress } from './HostedAddress.js';

/** Chromium opens no longer address, and other browsers stop near it. */
const LONGEST_ADDRESS = 1_000_000;

export function ShareDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [choices, setChoices] = useState<ShareChoices>({ withValues: false, structureOnly: false });
  const [prepared, setPrepared] = useState<{ choices: ShareChoices; shared: Shared }>();
  const [hosted, setHosted] = useState(() => (isLocal() ? rememberedAddress() : ''));
  const isSimulating = useWorkspace(({ simulation }) => simulation.length > 0);
  const hasValues = useWorkspace(({ files }) => [...files].some(([path, text]) => holdsPrivateValues(path, text)));
  useEffect(() => {
    const state = useWorkspace.getState();
    void ask((api) => api.share({ ...choicesOf(state), selection: state.selection }, choices)).then((shared) =>
      setPrepared({ choices, shared }),
    );
  }, [choices]);
  // A link made for other choices may hold what the user has just left out.
  const shared = prepared?.choices === choices ? prepared.shared : undefined;
  const link = shared ? (baseOf(hosted) ?? location.origin + location.pathname) + shared.fragment : '';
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
      {shared?.differs && (
        <p className="callout caution" role="alert">
          {choices.structureOnly
            ? `Without ${isSimulating ? 'the simulation' : 'the names and values'}, the reader sees another status than you do.`
            : 'Leaving out the .tfvars files and data files changes the diagnosis.'}
        </p>
      )}
      {!!shared?.secrets.length && (
        <p className="callout bad" role="alert">
          This looks as if it holds a secret: {shared.secrets.slice(0, 4).join(', ')}. Remove it, or send the structure
          only.
        </p>
      )}
      {isLocal() && <HostedAddress address={hosted} onChange={setHosted} />}
      {!shared && <p className="soft">Making the link…</p>}
      {shared && link.length <= LONGEST_ADDRESS && (
        <div className="row">
          <input
            className="grow"
            aria-label="Permalink"
            readOnly
            value={link}
            onFocus={({ target }) => target.select()}
          />
          <CopyButton className="button primary" text={() => link}>
            Copy link
          </CopyButton>
        </div>
      )}
      {link.length > LONGEST_LINK && (
        <p className="callout caution">
          {link.length > LONGEST_ADDRESS
            ? 'This is too long for a link.'
            : 'Many chat tools and issue trackers cut off a link this long.'}{' '}
          Save it as a file, which Unknot opens like any other.
        </p>
      )}
      {shared && (
        <div className="row">
          <span className="soft small">{counted(link.length, 'character')}</span>
          <button
            className="button push"
            onClick={() => download('diagnosis.unknot.json', shared.savedText, 'application/json')}
          >
            Save as a file
          </button>
        </div>
      )}
    </Dialog>
  );
}
