import type { ReactNode } from 'react';
import { ask, type Diagnosed, type FileDiff } from '../engine/index.js';
import { Capped, CopyButton, download, Prose } from '../ui/index.js';
import { applySimulation, useWorkspace } from '../workspace/index.js';
import { Consequences } from './FixCard.js';
import { Section } from './links.js';

const LINE_CLASSES: Readonly<Record<string, string>> = { '+': 'good', '-': 'bad', '@': 'plain' };

function Diff({ diff: { path, isNew, lines, text } }: { readonly diff: FileDiff }): ReactNode {
  return (
    <div className="diff">
      <div className="row">
        <code>{path}</code>
        {isNew && <span className="badge good">new</span>}
        <CopyButton className="link small push" text={() => text}>
          Copy file
        </CopyButton>
      </div>
      <pre role="group" aria-label={`Changes to ${path}`}>
        <code>
          {lines.map((line, i) => (
            <span key={i} className={LINE_CLASSES[line.charAt(0)]}>
              {line.startsWith('@') ? line.slice(1) : `${line.charAt(0)} ${line.slice(1).trimEnd()}`}
              {'\n'}
            </span>
          ))}
        </code>
      </pre>
    </div>
  );
}

/** The stacked steps, with the buttons that end the simulation. */
export function SimulatedSteps({
  simulation: { fixes, diffs },
}: {
  readonly simulation: NonNullable<Diagnosed['simulation']>;
}): ReactNode {
  const steps = useWorkspace((state) => state.simulation);
  return (
    <div className="section simulation">
      <div className="row">
        <h3>Simulation</h3>
        <button className="button push" onClick={() => useWorkspace.setState({ simulation: [] })}>
          Discard
        </button>
        {diffs.length > 0 && (
          <button className="button primary" title="Write these edits into the source here" onClick={applySimulation}>
            Apply
          </button>
        )}
      </div>
      <Capped items={steps} first={6}>
        {({ title, cuts }, i) => (
          <div className="stack">
            <h4>
              {steps.length > 1 && `${i + 1}. `}
              <Prose text={title} />
            </h4>
            {cuts.length > 0 && (
              <p className="small">
                <span className="badge caution">What-if</span> Cut on the graph only: no source changes, and Terraform
                still sees the dependency.
              </p>
            )}
            {fixes[i] && <Consequences fix={fixes[i]} />}
          </div>
        )}
      </Capped>
    </div>
  );
}

export function Changes({ diffs }: { readonly diffs: readonly FileDiff[] }): ReactNode {
  if (!diffs.length) return null;
  return (
    <Section title="The change">
      <Capped items={diffs} first={8}>
        {(diff) => <Diff diff={diff} />}
      </Capped>
      <div className="row">
        <button
          className="button"
          onClick={() => void ask((api) => api.patch()).then((patch) => download('unknot.patch', patch, 'text/x-diff'))}
        >
          Download patch
        </button>
        <button
          className="button"
          onClick={() =>
            void ask((api) => api.zip()).then((zip) => download('changed-files.zip', zip, 'application/zip'))
          }
        >
          Download zip
        </button>
      </div>
    </Section>
  );
}
