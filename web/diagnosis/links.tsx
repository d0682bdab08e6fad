import type { ReactNode } from 'react';
import { where, writtenName, withCommas, type LinkReport, type Place, type StepReport } from '../../analysis/index.js';
import { revealPlace, selectEdge, selectNode } from '../engine/index.js';
import { Capped, Code, NAME_ROOM, Prose, useWholeAddresses } from '../ui/index.js';
import { showPane, turnTo, useWorkspace } from '../workspace/index.js';

const LONGEST_PLACE = 40;

/** A long path keeps only its end, which the editor's bar completes. */
function PlaceName({ place }: { readonly place: Place }): ReactNode {
  const isWhole = useWholeAddresses();
  const whole = where(place);
  const folders = whole.split('/');
  if (isWhole || whole.length <= LONGEST_PLACE || folders.length <= 2) return whole;
  return <span title={whole}>…/{folders.slice(-2).join('/')}</span>;
}

export function PlaceLink({ place }: { readonly place: Place | undefined }): ReactNode {
  if (!place) return null;
  const jump = (): void => {
    showPane('source');
    void revealPlace(place);
  };
  return (
    <button className="link place" onClick={jump}>
      <PlaceName place={place} />
    </button>
  );
}

export function NodeLink({ id }: { readonly id: string }): ReactNode {
  return (
    <button className="node-link" onClick={() => void selectNode(id, true)}>
      <Code text={writtenName(id)} room={NAME_ROOM} />
    </button>
  );
}

/** One edge as a sentence. Choosing it selects the edge and jumps to its line. */
export function Step({
  step: { from, to, sentence, location, kind },
  number,
  onChoose,
}: {
  readonly step: StepReport;
  readonly number?: number;
  readonly onChoose?: () => void;
}): ReactNode {
  const isSelected = useWorkspace(
    ({ selection }) =>
      selection?.kind === 'edge' &&
      selection.path[0] === from &&
      selection.path[1] === to &&
      (selection.edgeKind ?? kind) === kind,
  );
  const choose = (): void => {
    onChoose?.();
    if (location) showPane('source');
    void selectEdge([from, to], true, kind);
  };
  return (
    <button className="step" aria-current={isSelected} onClick={choose}>
      {number !== undefined && <span className={`step-number ${kind}`}>{number}</span>}
      <span>
        <Prose text={sentence} room={NAME_ROOM} />
        {location && (
          <>
            {' '}
            <span className="link place">
              <PlaceName place={location} />
            </span>
          </>
        )}
      </span>
    </button>
  );
}

export function Chain({ chain }: { readonly chain: readonly LinkReport[] }): ReactNode {
  return (
    <Capped items={chain.slice(1)} first={8} className="chain">
      {({ node, location, skipped }) => (
        <>
          {!!skipped && <span className="soft">{skipped} more, then </span>}
          <NodeLink id={node} /> <PlaceLink place={location} />
        </>
      )}
    </Capped>
  );
}

/** On a phone the picture is in another tab. */
export function PictureLink(): ReactNode {
  return (
    <button className="link small narrow-only" onClick={() => turnTo('graph')}>
      See it in the graph
    </button>
  );
}

export function Section({
  title,
  count,
  children,
}: {
  readonly title: string;
  readonly count?: number;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <div className="section">
      <h3>
        {title}
        {count !== undefined && <span className="soft"> {withCommas(count)}</span>}
      </h3>
      {children}
    </div>
  );
}
