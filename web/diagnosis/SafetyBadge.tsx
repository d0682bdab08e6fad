import type { ReactNode } from 'react';
import { appliesUnasked, counted, SAFETY_MEANINGS, type Moved, type Safety } from '../../analysis/index.js';
import { Prose } from '../ui/index.js';

interface Props {
  readonly safety: Safety | undefined;
  readonly moved?: Moved | undefined;
}

/** What is proved of a move. Undefined where its safety has more to say. */
function proofOf({ objects, intoRoot }: Moved, safety: Safety): string | undefined {
  const [all, isOne] = [counted(objects, 'object'), objects === 1];
  if (safety === 'moves-state' && intoRoot !== undefined && objects)
    return `${all} ${isOne ? 'goes' : 'go'} to the state of \`${intoRoot}\`. Run the script before the next apply.`;
  if (safety !== 'safe') return undefined;
  if (!objects) return 'Terraform will change nothing.';
  return `Terraform will change nothing; ${all} ${isOne ? 'gets a new address' : 'get new addresses'}.`;
}

/** Nothing for a fix without an edit, whose text says what to do. */
export function SafetyBadge({ safety, moved }: Props): ReactNode {
  if (!safety || safety === 'manual') return null;
  const tone = safety === 'safe' ? 'good' : appliesUnasked(safety) ? 'caution' : 'bad';
  const proof = moved && proofOf(moved, safety);
  return (
    <p className="small">
      <span className={`badge ${tone}`}>{safety}</span>{' '}
      {proof ? <Prose text={proof} /> : <span className="soft">It {SAFETY_MEANINGS[safety]}.</span>}
    </p>
  );
}
