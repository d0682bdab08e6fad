import { useCallback, useState, type ReactNode } from 'react';
import { namesInFixes } from '../../analysis/index.js';
import { useDiagnosed, useQuery } from '../engine/index.js';
import { FixCard } from './FixCard.js';
import { Names } from './Names.js';

interface Props {
  /** Of a cycle or a finding. */
  readonly id: string;
  readonly onSimulate?: (() => void) | undefined;
}

function Fixes({ id, onSimulate }: Props): ReactNode {
  const fixes = useQuery(useCallback((api) => api.fixes(id), [id]));
  if (!fixes?.length) return <p className="soft small">{fixes ? 'No fix is sound here.' : 'Trying its fixes…'}</p>;
  return (
    <Names of={fixes} by={namesInFixes}>
      {fixes.map((fix) => (
        <FixCard key={fix.id} fix={fix} isBest={false} onSimulate={onSimulate} />
      ))}
    </Names>
  );
}

/** Fixes are proved when they are shown, so those far down a long list wait to be asked for. */
export function LaterFixes(props: Props): ReactNode {
  const [asked, setAsked] = useState<string>();
  const isOnOffer = useDiagnosed(({ withLaterFixes }) => withLaterFixes.includes(props.id));
  if (!isOnOffer) return null;
  if (asked === props.id) return <Fixes {...props} />;
  return (
    <p>
      <button className="link small" onClick={() => setAsked(props.id)}>
        Show its fixes
      </button>
    </p>
  );
}
