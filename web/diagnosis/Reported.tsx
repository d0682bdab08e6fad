import type { ReactNode } from 'react';
import {
  counted,
  namesInError,
  notAboutOrder,
  pointerToCycle,
  standingOf,
  SUSPECTS_NOTE,
  where,
  writtenName,
  type CycleReport,
  type ErrorEntry,
  type FailedBlock,
  type SuspectReport,
} from '../../analysis/index.js';
import { withoutInstanceKeys } from '../../parser/index.js';
import { CHAIN_OF_ERROR, selectNode } from '../engine/index.js';
import { Capped, Code, NAME_ROOM, Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { drawChain } from './drawing.js';
import { Finding, isChosenEntry, MESSAGE_ROOM } from './Findings.js';
import { FixCard } from './FixCard.js';
import { Chain, NodeLink, PlaceLink } from './links.js';
import { Names } from './Names.js';
import './reported.css';

const FIRST_ERRORS = 5;
const FIRST_BLOCKS = 4;
const BADGES = {
  Error: ['bad', 'your error'],
  'May be mended': ['caution', 'may be mended'],
  Mended: ['good', 'mended'],
} as const;

/** Without the source, there is nothing to lead to. */
function Block({ block: { name, instances, error } }: { readonly block: FailedBlock }): ReactNode {
  const { node, source, location } = error;
  return (
    <>
      <span>
        {node ? <NodeLink id={node} name={name} /> : name && <Code text={writtenName(name)} room={NAME_ROOM} />}
        {instances > 1 && <span className="soft small"> {counted(instances, 'instance')}</span>}
      </span>
      {source ? <PlaceLink place={source} /> : <span className="soft place">{where(location)}</span>}
    </>
  );
}

function Suspect({ lead, hasSource }: { readonly lead: SuspectReport; readonly hasSource: boolean }): ReactNode {
  const { address, sentence, fixes } = lead;
  return (
    <div className="finding stack">
      <p>
        <Prose text={sentence} room={MESSAGE_ROOM} />{' '}
        {hasSource && (
          <button
            className="link small"
            aria-label={`Show ${address}`}
            onClick={() => void selectNode(withoutInstanceKeys(address), true)}
          >
            Show it
          </button>
        )}
      </p>
      {fixes.map((fix) => (
        <FixCard key={fix.id} fix={fix} isBest={false} />
      ))}
    </div>
  );
}

function Suspects({ entry: { leads, error } }: { readonly entry: ErrorEntry }): ReactNode {
  const others = (error.suspects ?? []).filter((address) => leads.every((lead) => lead.address !== address));
  return (
    <div className="suspects stack">
      <div>
        <h4>Suspects</h4>
        <p className="soft small">{SUSPECTS_NOTE}</p>
      </div>
      <Capped items={leads}>{(lead) => <Suspect lead={lead} hasSource={!!error.node} />}</Capped>
      {others.length > 0 && (
        <details className="small">
          <summary>{counted(others.length, 'other suspect')}</summary>
          <Capped items={others} className="chain plain-list">
            {(address) => <Code text={address} room={NAME_ROOM} />}
          </Capped>
        </details>
      )}
    </div>
  );
}

function Entry({ entry, cycles }: { readonly entry: ErrorEntry; readonly cycles: readonly CycleReport[] }): ReactNode {
  const { error, blocks, explaining, sentences, remedy, leads } = entry;
  const { title, chain = [], source } = error;
  const [tone, standing] = BADGES[standingOf(error)];
  const isChosen = useWorkspace(({ selection }) => !!explaining && isChosenEntry(explaining, selection));
  return (
    <div className="section reported">
      <div className="reported-head">
        <span className={`badge ${tone}`}>{standing}</span>
        <h3>
          <Prose text={title} />
        </h3>
      </div>
      <Capped items={blocks} first={FIRST_BLOCKS} className="members">
        {(block) => <Block block={block} />}
      </Capped>
      {[...sentences, ...pointerToCycle(entry, cycles)].map((sentence) => (
        <p key={sentence}>
          <Prose text={sentence} room={MESSAGE_ROOM} />
        </p>
      ))}
      {chain.length > 1 && (
        <>
          <Chain chain={chain} />
          <p>
            <button className="link small" onClick={() => drawChain(CHAIN_OF_ERROR, chain, source)}>
              Draw it
            </button>
          </p>
        </>
      )}
      {explaining && <Finding entry={explaining} isOneOfFew isChosen={isChosen} isCause />}
      {remedy && (
        <p>
          <strong>What to do.</strong> <Prose text={remedy} />
        </p>
      )}
      {leads.length > 0 && <Suspects entry={entry} />}
      {entry.wanted && (
        <p className="callout plain">
          <Prose text={entry.wanted} />
        </p>
      )}
    </div>
  );
}

interface Props {
  readonly entries: readonly ErrorEntry[];
  readonly cycles: readonly CycleReport[];
}

/** The errors that Terraform printed, each with what explains it. */
export function Reported({ entries, cycles }: Props): ReactNode {
  const listed = cycles.filter(({ isBetweenStates }) => !isBetweenStates);
  return (
    <Capped items={entries} first={FIRST_ERRORS} className="sections">
      {(entry) =>
        entry.error.kind === 'other' ? (
          <p className="section">
            <span>
              <Prose text={notAboutOrder(entry)} room={MESSAGE_ROOM} />
            </span>
          </p>
        ) : (
          <Names of={entry} by={namesInError}>
            <Entry entry={entry} cycles={listed} />
          </Names>
        )
      }
    </Capped>
  );
}
