import { useMemo, type ChangeEvent, type ReactNode } from 'react';
import { isBlock, withCommas, type NodeDetails, type StepReport } from '../../analysis/index.js';
import { useDiagnosed } from '../engine/index.js';
import { MoveButton, NodeSearch } from '../graph/index.js';
import { openModule, pickedFrom } from '../session/index.js';
import { Capped, Prose } from '../ui/index.js';
import { foldGroup, toggleChosen, turnTo, useWorkspace } from '../workspace/index.js';
import { drawAnswer } from './drawing.js';
import { Step } from './links.js';
import { Names, namesInSteps } from './Names.js';
import { showTrace } from './Traced.js';

function fold(id: string, isFolded: boolean): void {
  foldGroup(id, isFolded);
  turnTo('graph');
}

/** Folded, so that the report above stays in sight. */
function Edges({ details: { needs, neededBy, more } }: { readonly details: NodeDetails }): ReactNode {
  const all = useMemo(() => [...needs, ...neededBy], [needs, neededBy]);
  const list = (title: string, steps: readonly StepReport[]): ReactNode =>
    steps.length > 0 && (
      <>
        <h4 className="soft small">{title}</h4>
        <Capped items={steps} first={4} className="steps">
          {(step) => <Step step={step} />}
        </Capped>
      </>
    );
  if (!all.length) return null;
  return (
    <details className="small">
      <summary>
        {more
          ? `Its ${withCommas(all.length + more)} edges`
          : `Depends on ${needs.length}, needed by ${neededBy.length}`}
      </summary>
      <Names of={all} by={namesInSteps}>
        {list('Depends on', needs)}
        {list('Needed by', neededBy)}
      </Names>
      {more > 0 && (
        <p className="soft small">
          And {withCommas(more)} more, which <code>unknot check --json</code> lists.
        </p>
      )}
    </details>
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

export function SelectedNode({ details }: { readonly details: NodeDetails }): ReactNode {
  const { id, kind, missing, source, canChange, hasInstances } = details;
  const hasSource = useDiagnosed(({ summary }) => summary.input) === 'configuration';
  const isReplaced = useWorkspace(({ scenario, replace }) => scenario === 'replace' && replace.includes(id));
  const isChanged = useWorkspace(({ scenario, change }) => scenario === 'replace' && !!change?.includes(id));
  // Several nodes have the button in their own bar.
  const isAlone = useWorkspace(({ selection }) => selection?.kind === 'node' && !selection.others?.length);
  const focusOn = (direction: 'needs' | 'neededBy'): void => drawAnswer({ focus: { id, direction, depth: 2 } });
  return (
    <>
      {!hasInstances && (
        <p className="soft small">
          <Prose text="It has no instances: its `count` or `for_each`, or that of a module around it, is empty." />
        </p>
      )}
      <div className="row actions">
        <button className="button" onClick={() => focusOn('needs')}>
          Dependencies
        </button>
        <button className="button" onClick={() => focusOn('neededBy')}>
          Dependents
        </button>
        {isAlone && isBlock(id) && <MoveButton />}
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
            <button className="button" onClick={() => fold(id, false)}>
              Unfold
            </button>
            <button className="button" onClick={() => fold(id, true)}>
              Fold
            </button>
          </>
        )}
      </div>
      <NodeSearch label="Why does it wait for…" opensUp onChoose={(to) => void showTrace(id, to)} />
      <Edges details={details} />
    </>
  );
}
