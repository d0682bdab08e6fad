import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { isVariablesFile } from '../../analysis/index.js';
import { folderOf, isVariablesPath } from '../../parser/index.js';
import { useConfigurationRoot, useDiagnosed } from '../engine/index.js';
import { choose, useWorkspace } from '../workspace/index.js';

const NONE: readonly string[] = [];

/** The page's `-var-file`. Files that Terraform loads by itself need no choosing. */
export function VariableFiles(): ReactNode {
  const root = useConfigurationRoot();
  const ofSettings = useDiagnosed(({ settingsVarFiles }) => settingsVarFiles) ?? NONE;
  const chosen = useWorkspace(({ varFiles }) => varFiles ?? NONE);
  const paths = useWorkspace(useShallow(({ files }) => [...files.keys()].filter(isVariablesFile)));
  const isOnOffer = (path: string): boolean => !isVariablesPath(path) || folderOf(path) !== root;
  // A chosen file may be missing from a draft that has come back.
  const onOffer = [...new Set([...paths.filter(isOnOffer), ...chosen])];
  if (root === undefined || onOffer.every(isVariablesPath)) return null;
  const toggle = (path: string): void =>
    choose({ varFiles: chosen.includes(path) ? chosen.filter((other) => other !== path) : [...chosen, path] });
  return (
    <details className="variable-files small">
      <summary>
        <span className="soft">Variable files</span>{' '}
        {[...new Set([...ofSettings, ...chosen])].join(', ') || 'none chosen'}
      </summary>
      {onOffer.map((path) => (
        <label key={path} className="check">
          <input
            type="checkbox"
            checked={chosen.includes(path) || ofSettings.includes(path)}
            disabled={ofSettings.includes(path)}
            onChange={() => toggle(path)}
          />
          <code>{path}</code>
          {ofSettings.includes(path) && <span className="soft">from the settings</span>}
        </label>
      ))}
    </details>
  );
}
