import { X } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { NodeDetails, StepReport } from '../../analysis/index.js';
import { useDiagnosed, useQuery } from '../engine/index.js';
import { NodeSearch } from '../graph/index.js';
import { Capped, Prose } from '../ui/index.js';
import { changeView, foldModule, select, simulate, toggleReplaced, useWorkspace } from '../workspace/index.js';
import { PlaceLink, Step } from './links.js';

const KINDS = {
  resource: 'Resource',
  data: 'Data source',
  ephemeral: 'Ephemeral resource',
  variable: 'Variable',
  local: 'Local value',
  output: 'Output',
  provider: 'Provider',
  module: 'Module',
  check: 'Check',
  root: 'Root module',
  other: 'Node',
};

function Trace({ from }: { readonly from: string }): ReactNode {
  const [to, setTo] = useState<string>();
  const traced = useQuery(
    useCallback(
      async (api) => {
        const steps = to === undefined ? undefined : await api.trace(from, to);
        const lit = steps?.slice(0, 60).flatMap((step) => [step.from, step.to]);
        if (lit) useWorkspace.setState(({ view }) => ({ lit, view: { ...view, pinned: lit } }));
        return { to, steps };
      },
      [from, to],
    ),
  );
  return (
    <>
      <NodeSearch label="Why does it wait for…" opensUp onChoose={setTo} />
      {traced?.steps ? (
        <Capped items={traced.steps} className="steps">
          {(step, i) => <Step step={step} number={i + 1} />}
        </Capped>
      ) : (
        traced?.to && (
          <p>
            <Prose text={`It does not wait for \`${traced.to}\`.`} />
          </p>
        )
      )}
    </>
  );
}

function NodeBody({
  details: { id, kind, needs, neededBy, more, missing },
}: {
  readonly details: NodeDetails;
}): ReactNode {
  const hasSource = useDiagnosed()?.summary.input === 'configuration';
  const isReplaced = useWorkspace(({ scenario, replace }) => scenario === 'replace' && replace.includes(id));
  const focusOn = (direction: 'needs' | 'neededBy'): void => changeView({ focus: { id, direction, depth: 2 } });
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
      <div className="row">
        <button className="button" onClick={() => focusOn('needs')}>
          Dependencies
        </button>
        <button className="button" onClick={() => focusOn('neededBy')}>
          Dependents
        </button>
        {kind === 'resource' && hasSource && !missing && (
          <button className="button" aria-pressed={isReplaced} onClick={() => toggleReplaced(id)}>
            What if replaced?
          </button>
        )}
        {kind === 'module' && !missing && !id.endsWith(')') && (
          <>
            <button className="button" onClick={() => foldModule(id, false)}>
              Unfold
            </button>
            <button className="button" onClick={() => foldModule(id, true)}>
              Fold
            </button>
          </>
        )}
      </div>
      <Trace key={id} from={id} />
      {edges('Depends on', needs)}
      {edges('Needed by', neededBy)}
      {more > 0 && (
        <p className="soft small">
          And {more.toLocaleString('en')} more, which <code>unknot check --json</code> lists.
        </p>
      )}
    </>
  );
}

function EdgeBody({ steps }: { readonly steps: readonly StepReport[] }): ReactNode {
  const cut = ({ from, to }: StepReport): void =>
    simulate([{ title: `Cut \`${from}\` → \`${to}\``, edits: [], cuts: [{ from, to }] }]);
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
        steps: selection?.kind === 'edge' ? await api.steps(selection.path) : [],
      }),
      [selection],
    ),
  );
  if (!selection || !found || (!found.node && !found.steps.length)) return null;
  const { node, steps } = found;
  return (
    <div className="details stack" role="group" aria-label="Selection">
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
    </div>
  );
}
