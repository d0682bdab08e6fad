import type { ReactNode } from 'react';
import { appliesUnasked, SAFETY_MEANINGS, type Safety } from '../../analysis/index.js';

/** Nothing for a fix without an edit, whose text says what to do. */
export function SafetyBadge({ safety }: { readonly safety: Safety | undefined }): ReactNode {
  if (!safety || safety === 'manual') return null;
  const tone = safety === 'safe' ? 'good' : appliesUnasked(safety) ? 'caution' : 'bad';
  return (
    <p className="small">
      <span className={`badge ${tone}`}>{safety}</span> <span className="soft">It {SAFETY_MEANINGS[safety]}.</span>
    </p>
  );
}
