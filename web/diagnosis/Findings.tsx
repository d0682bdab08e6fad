import { memo, type ReactNode } from 'react';
import type { DiagnosticReport, FindingReport } from '../../analysis/index.js';
import { FIRST_FINDINGS, showChain } from '../engine/index.js';
import { Capped, Prose } from '../ui/index.js';
import { FixCard } from './FixCard.js';
import { LaterFixes } from './LaterFixes.js';
import { Chain, PlaceLink, Section } from './links.js';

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

export const Findings = memo(function Findings({
  findings,
}: {
  readonly findings: readonly FindingReport[];
}): ReactNode {
  if (!findings.length) return null;
  return (
    <Section title="Findings" count={findings.length}>
      <Capped items={findings} first={FIRST_FINDINGS} className="entries">
        {({ id, rule, severity, message, location, chain, fixes, node }) => (
          <div className="stack">
            <div className="row">
              <span className={`badge ${TONES[severity]}`}>{severity}</span>
              <button
                className="node-link"
                title="Show it in the graph"
                onClick={() => showChain(`The chain behind \`${rule}\``, chain.length ? chain : [{ node }], location)}
              >
                <strong>{rule}</strong>
              </button>
              <span className="push">
                <PlaceLink place={location} />
              </span>
            </div>
            <p>
              <Prose text={message} />
            </p>
            {!fixes.length && <Chain chain={chain} />}
            {fixes.map((fix, i) => (
              <FixCard key={fix.id} fix={fix} isBest={i === 0 && severity !== 'note' && findings.length < 5} />
            ))}
            <LaterFixes id={id} />
          </div>
        )}
      </Capped>
    </Section>
  );
});
