import type { MouseEvent, ReactNode } from 'react';
import { listed, type RefusedMove } from '../../analysis/index.js';
import { PlaceLink } from '../diagnosis/index.js';
import { once, Prose } from '../ui/index.js';

interface Props {
  readonly refused: RefusedMove;
  readonly onTakeAlong: (addresses: readonly string[]) => void;
}

const MOST_NAMED = 8;

/** The line lies behind the dialog. */
function makeWay({ target, currentTarget }: MouseEvent): void {
  if ((target as Element).closest('button')) currentTarget.closest('dialog')?.close();
}

export function Refusal({ refused: { refusal, location, alsoMove }, onTakeAlong }: Props): ReactNode {
  return (
    <div className="callout caution stack" role="alert">
      <p onClick={makeWay}>
        <Prose text={refusal} /> <PlaceLink place={location} />
      </p>
      {alsoMove.length > 0 && (
        <div className="row move-along">
          <p className="small">
            <Prose text={`${listed(alsoMove, MOST_NAMED)} would have to move too.`} />
          </p>
          <button type="button" className="button push" onClick={once(() => onTakeAlong(alsoMove))}>
            Take {alsoMove.length > 1 ? 'them' : 'it'} along
          </button>
        </div>
      )}
    </div>
  );
}
