import { useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { counted, listed } from '../../analysis/index.js';
import { changedFiles, filesAfterSimulation, patchBase } from '../../analysis/workbench/index.js';
import { ask } from '../engine/index.js';
import { saveToDisk, useCanSave, useHasConflicts } from '../session/index.js';
import { download, once, Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import './downloads.css';

function SaveToDisk(): ReactNode {
  const [isSaving, setSaving] = useState(false);
  const isSimulating = useWorkspace(({ simulation }) => simulation.some(({ edits }) => edits.length));
  const save = (): void => {
    setSaving(true);
    void saveToDisk().finally(() => setSaving(false));
  };
  const hasConflicts = useHasConflicts();
  const ready = hasConflicts ? 'Choose between your text and the disk’s first' : 'Write these changes to the folder';
  const title = isSimulating ? 'Apply or discard the simulation first' : ready;
  return (
    <button
      className={hasConflicts ? 'button' : 'button primary'}
      title={title}
      disabled={isSaving || isSimulating}
      onClick={once(save)}
    >
      Save to disk
    </button>
  );
}

/** Everything that has changed since the files were opened, the simulation included. */
export function Downloads(): ReactNode {
  const bench = useWorkspace(
    useShallow(({ origin, opened, files, applied, simulation, notUtf8 }) => ({
      origin,
      opened,
      files,
      applied,
      simulation,
      notUtf8,
    })),
  );
  const canSave = useCanSave();
  const changes = useMemo(() => changedFiles(patchBase(bench), filesAfterSimulation(bench)), [bench]);
  if (!changes.length) return null;
  const unpatchable = changes.map(({ path }) => path).filter((path) => bench.notUtf8.includes(path));
  const deleted = changes.filter(({ after }) => after === undefined).map(({ path }) => path);
  const patch = async (): Promise<void> =>
    download('unknot.patch', await ask((api) => api.patch(changes)), 'text/x-diff');
  const zip = async (): Promise<void> =>
    download('changed-files.zip', await ask((api) => api.zip(changes)), 'application/zip');
  return (
    <div className="downloads">
      <div className="row">
        <span className="soft small">{counted(changes.length, 'file')} changed</span>
        <button className="button push" onClick={once(() => void patch())}>
          Download patch
        </button>
        <button
          className="button"
          aria-label="Download zip"
          title="Download the changed files as a zip"
          onClick={once(() => void zip())}
        >
          zip
        </button>
        {canSave && <SaveToDisk />}
      </div>
      {deleted.length > 0 && (
        <p className="soft small">
          <Prose
            text={`The patch deletes ${listed(deleted, 8)}. If you take the zip, delete ${deleted.length > 1 ? 'them' : 'it'} yourself.`}
          />
        </p>
      )}
      {unpatchable.length > 0 && (
        <p className="callout caution small" role="alert">
          <Prose
            text={`${listed(unpatchable)} cannot be patched, being in UTF-16 or Latin-1. Save as UTF-8, which is all that Terraform reads, and open the files again.`}
          />
        </p>
      )}
    </div>
  );
}
