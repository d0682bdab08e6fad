import type { ReactNode } from 'react';
import {
  codeSpan,
  where,
  writtenName,
  withCommas,
  type LinkReport,
  type Place,
  type StepReport,
} from '../../analysis/index.js';
import { revealPlace, selectEdge, selectNode } from '../engine/index.js';
import { Capped, Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';

export function PlaceLink({ place }: { readonly place: Place | undefined }): ReactNode {
  const jump = (): void => {
    useWorkspace.setState({ pane: 'source' });
    void revealPlace(place);
  };
  return (
    place && (
      <button className="link place" onClick={jump}>
        {where(place)}
      </button>
    )
  );
}

export function NodeLink({ id }: { readonly id: string }): ReactNode {
  return (
    <button className="node-link" onClick={() => void selectNode(id, true)}>
      <Prose text={codeSpan(writtenName(id))} />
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
    if (location) useWorkspace.setState({ pane: 'source' });
    void selectEdge([from, to], true, kind);
  };
  return (
    <button className="step" aria-current={isSelected} onClick={choose}>
      {number !== undefined && <span className={`step-number ${kind}`}>{number}</span>}
      <span>
        <Prose text={sentence} />
        {location && (
          <>
            , <span className="link place">{where(location)}</span>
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
