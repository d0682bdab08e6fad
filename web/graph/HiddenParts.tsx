import type { ReactNode } from 'react';
import type { View } from '../../analysis/index.js';
import { counted } from '../ui/index.js';
import { changeView, isFiltered, useWorkspace } from '../workspace/index.js';

const DEPTHS = [1, 2, 3, 5, 1000];

/** Says what the picture leaves out, each with the click that shows it. */
export function HiddenParts({
  view: { hidden, nodes },
  hasLoop,
}: {
  readonly view: View;
  readonly hasLoop: boolean;
}): ReactNode {
  const state = useWorkspace((workspace) => workspace.view);
  const { focus, whole, values } = state;
  const folded = nodes.filter((node) => node.folded);
  const showAll = (): void =>
    changeView({ whole: true, focus: undefined, hiddenKinds: [], provider: undefined, module: undefined });
  const unfold = (): void =>
    changeView({ folded: new Map([...(state.folded ?? []), ...folded.map(({ id }) => [id, false] as const)]) });
  return (
    <div className="hidden-parts">
      {focus && (
        <label>
          Focus depth{' '}
          <select
            value={focus.depth}
            onChange={({ target }) => changeView({ focus: { ...focus, depth: Number(target.value) } })}
          >
            {DEPTHS.map((depth) => (
              <option key={depth} value={depth}>
                {depth > 5 ? 'any' : depth}
              </option>
            ))}
          </select>
        </label>
      )}
      {(hidden.objects > 0 || focus || isFiltered(state)) && (
        <button className="link" onClick={showAll}>
          Show the whole graph ({hidden.objects.toLocaleString('en')} hidden)
        </button>
      )}
      {hasLoop && (whole || focus) && (
        <button className="link" onClick={() => changeView({ whole: false, focus: undefined })}>
          Back to the loop
        </button>
      )}
      {folded.length > 0 && (
        <button className="link" title="Or double-click one" onClick={unfold}>
          Unfold {counted(folded.length, 'module')}
        </button>
      )}
      {!!state.folded?.size && (
        <button className="link" onClick={() => changeView({ folded: undefined, pinned: [] })}>
          Reset folds
        </button>
      )}
      {(hidden.values > 0 || values) && (
        <button className="link" title="Locals, variables and outputs" onClick={() => changeView({ values: !values })}>
          {values ? 'Hide values' : `Show ${counted(hidden.values, 'value')}`}
        </button>
      )}
      {hidden.impliedEdges > 0 && (
        <span title="A longer path already gives their order. A node's details list them all.">
          {counted(hidden.impliedEdges, 'implied edge')} left out
        </span>
      )}
      {hidden.overflow > 0 && <span>{counted(hidden.overflow, 'node')} too many to draw: search, filter or focus</span>}
    </div>
  );
}
