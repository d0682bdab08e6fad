import { useId, type ReactNode } from 'react';
import type { Split } from '../../analysis/index.js';
import { selectionOf } from '../../analysis/sharing/index.js';
import { moveAtOnce } from '../engine/index.js';
import { Capped, Code, NAME_ROOM, Prose } from '../ui/index.js';
import { select, turnTo } from '../workspace/index.js';
import { ActionButton } from './ActionButton.js';
import { NodeLink } from './links.js';
import './split.css';
import { sizeOf, SplitPicture } from './SplitPicture.js';

export function SplitCard({ split, isBest }: { readonly split: Split; readonly isBest: boolean }): ReactNode {
  const { addresses, intoRoot, leaving, values, merits } = split;
  const titleId = useId();
  const mark = (): void => {
    select(selectionOf(addresses));
    turnTo('graph');
  };
  return (
    <div className={`fix stack${isBest ? ' best' : ''}`} role="group" aria-labelledby={titleId}>
      <div className="fix-head">
        <h4 id={titleId}>
          <Prose text={`${sizeOf(split[leaving])} to \`${intoRoot}\``} />
        </h4>
        <ActionButton
          className={isBest ? 'primary' : ''}
          aria-describedby={titleId}
          act={() => void moveAtOnce({ addresses, intoRoot })}
        >
          Simulate
        </ActionButton>
      </div>
      <SplitPicture split={split} />
      {merits.length > 0 && (
        <ul className="bullets small">
          {merits.map((merit) => (
            <li key={merit}>
              <Prose text={merit} room={NAME_ROOM} />
            </li>
          ))}
        </ul>
      )}
      {values.length > 0 && (
        <details className="small" open={isBest}>
          <summary>What crosses</summary>
          <Capped items={values} first={5} className="chain">
            {(value) => <Code text={value} />}
          </Capped>
        </details>
      )}
      <details className="small">
        <summary>What leaves</summary>
        <Capped items={addresses} first={8} className="chain">
          {(address) => <NodeLink id={address} />}
        </Capped>
      </details>
      <button className="link small" onClick={mark}>
        Select what leaves in the graph
      </button>
    </div>
  );
}
