import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NodeKind } from '../../parser/index.js';
import { useDiagnosed } from '../engine/index.js';
import { Menu } from '../ui/index.js';
import { changeView, isFiltered, useWorkspace } from '../workspace/index.js';

const KINDS: readonly [NodeKind, string][] = [
  ['resource', 'Resources'],
  ['data', 'Data sources'],
  ['provider', 'Providers'],
];

const SWITCHES = [
  ['values', 'Locals, variables and outputs'],
  ['providers', 'Every provider, and who uses it'],
  ['implied', 'Edges that others imply'],
] as const;

/** The map has every node and leaves no edge out for being implied. */
const MAP_SWITCHES = [['providers', 'Edges to providers']] as const;

export function Filters(): ReactNode {
  const view = useWorkspace((state) => state.view);
  const isMapShown = useWorkspace((state) => state.isMapShown);
  const providers = useDiagnosed((diagnosed) => diagnosed.providers) ?? [];
  const modules = useDiagnosed((diagnosed) => diagnosed.modules) ?? [];
  const { hiddenKinds = [] } = view;
  const picker = (label: string, key: 'provider' | 'module', choices: readonly string[]): ReactNode => (
    <select
      aria-label={label}
      value={view[key] ?? ''}
      onChange={({ target }) => changeView({ [key]: target.value || undefined, whole: true })}
    >
      <option value="">Every {key}</option>
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
  return (
    <Menu label="Filters" icon={<SlidersHorizontal size={15} />} isActive={isFiltered(view)}>
      <div className="stack filters">
        {KINDS.map(([kind, label]) => (
          <label key={kind} className="check">
            <input
              type="checkbox"
              checked={!hiddenKinds.includes(kind)}
              onChange={({ target }) =>
                changeView({
                  hiddenKinds: target.checked ? hiddenKinds.filter((other) => other !== kind) : [...hiddenKinds, kind],
                })
              }
            />
            {label}
          </label>
        ))}
        {(isMapShown ? MAP_SWITCHES : SWITCHES).map(([key, label]) => (
          <label key={key} className="check">
            <input
              type="checkbox"
              checked={view[key] ?? false}
              onChange={({ target }) => changeView({ [key]: target.checked })}
            />
            {label}
          </label>
        ))}
        {picker('Provider', 'provider', providers)}
        {picker('Module', 'module', modules)}
      </div>
    </Menu>
  );
}
