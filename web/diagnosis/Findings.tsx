import { memo, useEffect, useMemo, useRef, type ReactNode } from 'react';
import {
  entriesOf,
  namesInEntry,
  type DiagnosticReport,
  type FindingEntry,
  type FindingReport,
} from '../../analysis/index.js';
import type { Selection } from '../../analysis/sharing/index.js';
import type { Severity } from '../../parser/index.js';
import { asksFor, FIRST_FINDINGS } from '../engine/index.js';
import { Capped, Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { drawChain, drawWaits } from './drawing.js';
import { FixCard } from './FixCard.js';
import { LaterFixes } from './LaterFixes.js';
import { Chain, NodeLink, PlaceLink, Section } from './links.js';
import { Names } from './Names.js';
import { useFocusWhenSought, useSoughtIndex } from './sought-finding.js';

/** A message is often about the types of its objects, so they have room for those. */
export const MESSAGE_ROOM = 52;
const FIRST_MEMBERS = 4;
export const TONES = { error: 'bad', warning: 'caution', note: 'plain' };

export function SeverityBadge({ severity }: { readonly severity: Severity }): ReactNode {
  return <span className={`badge ${TONES[severity]}`}>{severity}</span>;
}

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
            <SeverityBadge severity={severity} /> <Prose text={message} /> <PlaceLink place={location} />
          </p>
        )}
      </Capped>
    </Section>
  );
}

function Members({ members }: { readonly members: readonly FindingReport[] }): ReactNode {
  return (
    <Capped items={members} first={FIRST_MEMBERS} className="members">
      {({ node, location }) => (
        <>
          <NodeLink id={node} /> <PlaceLink place={location} />
        </>
      )}
    </Capped>
  );
}

interface Props {
  readonly entry: FindingEntry;
  readonly isOneOfFew: boolean;
  /** Whether one of its missing edges is selected in the picture. */
  readonly isChosen: boolean;
  /** Set where it explains a printed error, which its own severity would understate. */
  readonly isCause?: boolean;
}

export function isChosenEntry({ members }: FindingEntry, selection: Selection | undefined): boolean {
  return selection?.kind === 'edge' && members.some((member) => asksFor(member, selection.path));
}

export function Finding({ entry: { finding, message, members }, isOneOfFew, isChosen, isCause }: Props): ReactNode {
  const { id, rule, severity, location, chain, fixes, node, needs } = finding;
  const isGroup = members.length > 1;
  const element = useRef<HTMLDivElement>(null);
  // On a phone it can only be scrolled to once its tab is on show.
  const pane = useWorkspace((state) => state.pane);
  useEffect(() => {
    if (isChosen) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen, pane]);
  useFocusWhenSought(members, element);
  const draw = (): void => {
    if (needs?.length) drawWaits(members);
    else drawChain(`The chain behind \`${rule}\``, chain.length ? chain : [{ node }], location);
  };
  return (
    <div className="finding stack" ref={element} aria-current={isChosen || undefined}>
      <div className="row">
        {isCause ? <span className="badge plain">cause</span> : <SeverityBadge severity={severity} />}
        <button className="node-link" title="Show it in the graph" onClick={draw}>
          <strong>{rule}</strong>
        </button>
        <span className="push">
          {isGroup ? <span className="soft small">{members.length} places</span> : <PlaceLink place={location} />}
        </span>
      </div>
      <p>
        <Prose text={message} room={MESSAGE_ROOM} />
      </p>
      {isGroup ? <Members members={members} /> : !fixes.length && <Chain chain={chain} />}
      {fixes.map((fix, i) => (
        <FixCard key={fix.id} fix={fix} isBest={i === 0 && (severity !== 'note' || !!isCause) && isOneOfFew} />
      ))}
      {finding.obstacle && (
        <p className="soft">
          <Prose text={`There is no patch, because ${finding.obstacle}.`} />
        </p>
      )}
      <LaterFixes id={id} />
    </div>
  );
}

export const Findings = memo(function Findings({
  findings,
}: {
  readonly findings: readonly FindingReport[];
}): ReactNode {
  const entries = useMemo(() => entriesOf(findings), [findings]);
  const chosen = useWorkspace(({ selection }) => entries.findIndex((entry) => isChosenEntry(entry, selection)));
  const sought = useSoughtIndex(entries);
  if (!entries.length) return null;
  return (
    <Section title="Findings" count={entries.length}>
      <Capped items={entries} first={Math.max(FIRST_FINDINGS, chosen + 1, sought + 1)} className="entries">
        {(entry, i) => (
          <Names of={entry} by={namesInEntry}>
            <Finding entry={entry} isOneOfFew={entries.length < 5} isChosen={i === chosen} />
          </Names>
        )}
      </Capped>
    </Section>
  );
});
