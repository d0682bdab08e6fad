import { memo, type ReactNode } from 'react';
import { namesInFinding, type DiagnosticReport, type FindingReport } from '../../analysis/index.js';
import { FIRST_FINDINGS } from '../engine/index.js';
import { Capped, Prose } from '../ui/index.js';
import { drawChain } from './drawing.js';
import { FixCard } from './FixCard.js';
import { LaterFixes } from './LaterFixes.js';
import { Chain, PlaceLink, Section } from './links.js';
import { Names } from './Names.js';

/** A message is often about the types of its objects, so they have room for those. */
const MESSAGE_ROOM = 52;
const TONES = { error: 'bad', warning: 'caution', note: 'plain' };

export function Problems({
  title,
  diagnostics,
}: {
  readonly title: string;
  readonly diagnostics: readonly DiagnosticReport[];
}): ReactNode {
  if (!diagnostics.length) return null;
  return (
    <Section title={title} count={diagnostics.length}>
      <Capped items={diagnostics} first={5}>
        {({ severity, message, location }) => (
          <p>
            <span className={`badge ${TONES[severity]}`}>{severity}</span> <Prose text={message} />{' '}
            <PlaceLink place={location} />
          </p>
        )}
      </Capped>
    </Section>
  );
}

function Finding({
  finding,
  isOneOfFew,
}: {
  readonly finding: FindingReport;
  readonly isOneOfFew: boolean;
}): ReactNode {
  const { id, rule, severity, message, location, chain, fixes, node } = finding;
  return (
    <div className="stack">
      <div className="row">
        <span className={`badge ${TONES[severity]}`}>{severity}</span>
        <button
          className="node-link"
          title="Show it in the graph"
          onClick={() => drawChain(`The chain behind \`${rule}\``, chain.length ? chain : [{ node }], location)}
        >
          <strong>{rule}</strong>
        </button>
        <span className="push">
          <PlaceLink place={location} />
        </span>
      </div>
      <p>
        <Prose text={message} room={MESSAGE_ROOM} />
      </p>
      {!fixes.length && <Chain chain={chain} />}
      {fixes.map((fix, i) => (
        <FixCard key={fix.id} fix={fix} isBest={i === 0 && severity !== 'note' && isOneOfFew} />
      ))}
      <LaterFixes id={id} />
    </div>
  );
}

export const Findings = memo(function Findings({
  findings,
}: {
  readonly findings: readonly FindingReport[];
}): ReactNode {
  if (!findings.length) return null;
  return (
    <Section title="Findings" count={findings.length}>
      <Capped items={findings} first={FIRST_FINDINGS} className="entries">
        {(finding) => (
          <Names of={finding} by={namesInFinding}>
            <Finding finding={finding} isOneOfFew={findings.length < 5} />
          </Names>
        )}
      </Capped>
    </Section>
  );
});
