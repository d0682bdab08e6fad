import { X } from 'lucide-react';
import { useCallback, type ChangeEvent, type ReactNode } from 'react';
import { writtenName, withCommas, type NodeDetails, type StepReport } from '../../analysis/index.js';
import { useDiagnosed, useQuery } from '../engine/index.js';
import { NodeSearch } from '../graph/index.js';
import { openModule, pickedFrom } from '../session/index.js';
import { Capped, Prose } from '../ui/index.js';
import { cutAsWhatIf, foldGroup, select, showAnswer, toggleChosen, useWorkspace } from '../workspace/index.js';
import { PlaceLink, Step } from './links.js';

const KINDS = {
  resource: 'Resource',
  data: 'Data source',
  ephemeral: 'Ephemeral resource',
  action: 'Action',
  variable: 'Variable',
  local: 'Local value',
  output: 'Output',
  provider: 'Provider',
  module: 'Module',
  check: 'Check',
  root: 'Root module',
  other: 'Node',
};

/** It belongs to the view and not to the selection, so it stays while one of its steps is chosen. */
function Traced({ from, to }: { readonly from: string; readonly to: string }): ReactNode {
  const traced = useQuery(useCallback((api) => api.trace(from, to), [from, to]));
  const [waiter, awaited] = [from, to].map((id) => `\`${writtenName(id)}\``);
  if (!traced) return null;
  return (
    <div className="stack">
      <div className="entry-head">
        <h4>
          <Prose
            text={traced.steps ? `Why ${waiter} waits for ${awaited}` : `${waiter} does not wait for ${awaited}.`}
          />
        </h4>
        <button className="link small" onClick={() => showAnswer({})}>
          Clear
        </button>
      </div>
      <Capped items={traced.steps ?? []} className="steps">
        {(step, i) => <Step step={step} number={i + 1} />}
      </Capped>
      {traced.isReversed && (
        <button className="link" onClick={() => showAnswer({ trace: { from: to, to: from } })}>
          It is the other way round. Show why
        </button>
      )}
    </div>
  );
}

function ModulePicker({ id }: { readonly id: string }): ReactNode {
  const pick = ({ target }: ChangeEvent<HTMLInputElement>): void =>
    void openModule(id, Promise.resolve(pickedFrom([...(target.files ?? [])])));
  return (
    <label className="button" title="Or drop its folder or zip on the node">
      Add its source
      <input className="offscreen" type="file" multiple onChange={pick} />
    </label>
  );
}

function NodeBody({
  details: { id, kind, needs, neededBy, more, missing, source, canChange, hasInstances },
}: {
  readonly details: NodeDetails;
}): ReactNode {
  const hasSource = useDiagnosed(({ summary }) => summary.input) === 'configuration';
  const isReplaced = useWorkspace(({ scenario, replace }) => scenario === 'replace' && replace.includes(id));
  const isChanged = useWorkspace(({ scenario, change }) => scenario === 'replace' && !!change?.includes(id));
  const focusOn = (direction: 'needs' | 'neededBy'): void => showAnswer({ focus: { id, direction, depth: 2 } });
  const edges = (title: string, steps: readonly StepReport[]): ReactNode =>
    steps.length > 0 && (
      <>
        <h4 className="soft small">{title}</h4>
        <Capped items={steps} first={4} className="steps">
          {(step) => <Step step={step} />}
        </Capped>
      </>
    );
  return (
    <>
      {!hasInstances && (
        <p className="soft small">
          <Prose text="It has no instances: its `count` or `for_each`, or that of a module around it, is empty." />
        </p>
      )}
      <div className="row">
        <button className="button" onClick={() => focusOn('needs')}>
          Dependencies
        </button>
        <button className="button" onClick={() => focusOn('neededBy')}>
          Dependents
        </button>
        {kind === 'resource' && hasSource && !missing && (
          <button className="button" aria-pressed={isReplaced} onClick={() => toggleChosen('replace', id)}>
            What if replaced?
          </button>
        )}
        {canChange && (
          <button className="button" aria-pressed={isChanged} onClick={() => toggleChosen('change', id)}>
            What if changed?
          </button>
        )}
        {source && <ModulePicker id={id} />}
        {kind === 'module' && !missing && !id.endsWith(')') && (
          <>
            <button className="button" onClick={() => foldGroup(id, false)}>
              Unfold
            </button>
            <button className="button" onClick={() => foldGroup(id, true)}>
              Fold
            </button>
          </>
        )}
      </div>
      <NodeSearch label="Why does it wait for…" opensUp onChoose={(to) => showAnswer({ trace: { from: id, to } })} />
      {edges('Depends on', needs)}
      {edges('Needed by', neededBy)}
      {more > 0 && (
        <p className="soft small">
          And {withCommas(more)} more, which <code>unknot check --json</code> lists.
        </p>
      )}
    </>
  );
}

function EdgeBody({ steps }: { readonly steps: readonly StepReport[] }): ReactNode {
  const cut = (step: StepReport): void => {
    const { from, to, kind } = step;
    const mayHaveParallel = kind === 'implicit' || kind === 'explicit';
    cutAsWhatIf(`Cut ${mayHaveParallel ? `the ${kind} edge ` : ''}\`${from}\` → \`${to}\``, [step]);
  };
  return (
    <Capped items={steps} first={6}>
      {(step) => (
        <div className="entry-head">
          <Step step={step} />
          <button className="button" title="See the graph without this edge" onClick={() => cut(step)}>
            Cut as a what-if
          </button>
        </div>
      )}
    </Capped>
  );
}

/** The selected node or edge. */
export function Details(): ReactNode {
  const selection = useWorkspace((state) => state.selection);
  const found = useQuery(
    useCallback(
      async (api) => ({
        node: selection?.kind === 'node' ? await api.details(selection.id) : undefined,
        steps: selection?.kind === 'edge' ? await api.steps(selection.path, selection.edgeKind) : [],
      }),
      [selection],
    ),
  );
  const trace = useWorkspace((state) => state.view.trace);
  const { node, steps = [] } = (selection && found) ?? {};
  if (!trace && !node && !steps.length) return null;
  return (
    <div className="details stack" role="group" aria-label="Selection">
      {trace && <Traced {...trace} />}
      {(node ?? steps[0]) && (
        <>
          <div className="entry-head">
            <div>
              <p className="fix-kind">
                {node ? KINDS[node.kind] : `Edge · ${[...new Set(steps.map(({ kind }) => kind))].join(', ')}`}
              </p>
              {node && (
                <h3>
                  <Prose text={`\`${node.id}\``} /> <PlaceLink place={node.location} />
                </h3>
              )}
            </div>
            <button className="button quiet icon" aria-label="Clear the selection" onClick={() => select(undefined)}>
              <X size={15} />
            </button>
          </div>
          {node ? <NodeBody details={node} /> : <EdgeBody steps={steps} />}
        </>
      )}
    </div>
  );
}
