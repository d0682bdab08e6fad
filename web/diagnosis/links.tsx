import type { ReactNode } from 'react';
import { where, writtenName, withCommas, type LinkReport, type Place, type StepReport } from '../../analysis/index.js';
import { lineInSource, revealPlace, selectEdge, selectNode, useDiagnosed } from '../engine/index.js';
import { Capped, Code, NAME_ROOM, Prose, useWholeAddresses } from '../ui/index.js';
import { showPane, toggleSelected, turnTo, useWorkspace } from '../workspace/index.js';

const LONGEST_PLACE = 40;

/** The place's line in the editor. Undefined in a file that only the simulation has. */
function useLineInSource({ file, line }: Place): number | undefined {
  return useDiagnosed(({ simulation }) => {
    if (!simulation) return line;
    const isNew = simulation.diffs.some((diff) => diff.isNew && diff.path === file);
    return isNew ? undefined : lineInSource(simulation.lineChanges, { file, line });
  });
}

/** A long path keeps only its end, which the editor's bar completes. */
function PlaceName({ place }: { readonly place: Place }): ReactNode {
  const isWhole = useWholeAddresses();
  const line = useLineInSource(place) ?? place.line;
  const whole = where({ ...place, line });
  const folders = whole.split('/');
  if (isWhole || whole.length <= LONGEST_PLACE || folders.length <= 2) return whole;
  return <span title={whole}>…/{folders.slice(-2).join('/')}</span>;
}

function Jump({ place }: { readonly place: Place }): ReactNode {
  const line = useLineInSource(place);
  if (line === undefined)
    return (
      <span className="soft place" title="In a file that the simulation adds">
        <PlaceName place={place} />
      </span>
    );
  const jump = (): void => {
    showPane('source');
    void revealPlace(place);
  };
  return (
    <button type="button" className="link place" onClick={jump}>
      <PlaceName place={place} />
    </button>
  );
}

export function PlaceLink({ place }: { readonly place: Place | undefined }): ReactNode {
  return place && <Jump place={place} />;
}

/** `name` is what it reads as, such as one of the node's instances. With Shift, it joins the selection. */
export function NodeLink({ id, name = id }: { readonly id: string; readonly name?: string | undefined }): ReactNode {
  return (
    <button
      className="node-link"
      onClick={({ shiftKey }) => (shiftKey ? toggleSelected(id) : void selectNode(id, true))}
    >
      <Code text={writtenName(name)} room={NAME_ROOM} />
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
