// Why a set of declarations cannot have a state apart from the rest.
import type { Declaration, Span } from '../../../../parser/index.js';
import { backwardNeed, forwardNeed, type Need, type Ties } from './layers.js';

export interface Obstacle {
  /** Completes "because …". */
  readonly reason: string;
  readonly span: Span;
}

function triggerAcross({ triggers }: Ties, leaving: ReadonlySet<Declaration>): Obstacle | undefined {
  for (const [holder, others] of triggers) {
    const across = others.filter((other) => leaving.has(other) !== leaving.has(holder)).map(({ address }) => address);
    const span = holder.references.find(({ role, target }) => role === 'trigger' && across.includes(target));
    if (span)
      return {
        reason: `\`${holder.address}\` has \`${span.target}\` in its \`replace_triggered_by\`, which cannot name what is in another root`,
        span,
      };
  }
  return undefined;
}

function needing({ holder, target }: Need, folder: string): string {
  const nameOf = (unit: Declaration | undefined): string => `\`${unit?.address ?? folder}\``;
  return `${nameOf(holder)} ${target ? 'needs' : 'comes from'} ${nameOf(target)}`;
}

export function obstacleTo(ties: Ties, leaving: ReadonlySet<Declaration>, folder: string): Obstacle | undefined {
  const [forward, backward] = [forwardNeed(ties, leaving), backwardNeed(ties, leaving)];
  if (!forward || !backward) return triggerAcross(ties, leaving);
  return {
    reason: `the two roots would need each other: ${needing(forward, folder)}, which stays, and from here ${needing(backward, folder)}`,
    span: forward.holder ? forward.span : backward.span,
  };
}
