import type { ReactNode } from 'react';
import { namesInEntry, WHOLE_NAMES, type Problem, type ShortNames } from '../../analysis/index.js';
import { FIRST_FINDINGS, type InRoots as Found } from '../engine/index.js';
import { Capped, Prose } from '../ui/index.js';
import { chooseRoot } from '../workspace/index.js';
import { MESSAGE_ROOM, SeverityBadge } from './Findings.js';
import { PlaceLink, Section } from './links.js';
import { Names } from './Names.js';

const FIRST_ROOTS = 3;

function Roots({ roots }: { readonly roots: readonly string[] }): ReactNode {
  return (
    <div className="roots">
      <span className="soft small">{roots.length > 1 ? `In ${roots.length} roots:` : 'In'}</span>
      <Capped items={roots} first={FIRST_ROOTS} className="">
        {(root) => (
          <button className="link small" title="Open this root" onClick={() => chooseRoot(root)}>
            {root === '.' ? 'Top folder' : root}
          </button>
        )}
      </Capped>
    </div>
  );
}

function namesInProblem({ finding, message, members }: Problem): ShortNames {
  return finding ? namesInEntry({ finding, message, members }) : WHOLE_NAMES;
}

function SharedFinding({ problem }: { readonly problem: Problem }): ReactNode {
  const { severity, rule, message, location, roots } = problem;
  return (
    <Names of={problem} by={namesInProblem}>
      <div className="stack">
        <div className="row">
          <SeverityBadge severity={severity} />
          <strong>{rule}</strong>
          <span className="push">
            <PlaceLink place={location} />
          </span>
        </div>
        <p>
          <Prose text={message} room={MESSAGE_ROOM} />
        </p>
        <Roots roots={roots} />
      </div>
    </Names>
  );
}

/** What "All roots" tells of the inside of the roots. Their fixes are in each root. */
export function InRoots({ found }: { readonly found: Found | undefined }): ReactNode {
  if (!found) return <p className="section soft">Checking each root…</p>;
  const { findings, unsure, unchecked } = found;
  return (
    <>
      {findings.length > 0 && (
        <Section title="Findings in the roots" count={findings.length}>
          <Capped items={findings} first={FIRST_FINDINGS} className="entries">
            {(problem) => <SharedFinding problem={problem} />}
          </Capped>
        </Section>
      )}
      {unsure && (
        <Section title={unsure.title}>
          <Capped items={unsure.causes}>
            {({ cause, roots }) => (
              <>
                <p>{cause}</p>
                <Roots roots={roots} />
              </>
            )}
          </Capped>
        </Section>
      )}
      {unchecked.length > 0 && (
        <Section title="Not checked" count={unchecked.length}>
          <Roots roots={unchecked} />
        </Section>
      )}
    </>
  );
}
