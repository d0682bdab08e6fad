import { distinct } from '../../../parser/index.js';
import { hopsOf } from '../../evaluate/index.js';
import type { Change, MissingMove } from '../../review/index.js';
import type { Analysis } from '../analysis.js';
import { describeChain, locateSpan, placeOf } from '../places.js';
import { explanationOf } from './explanation.js';
import type { ForetoldChange } from '../since-report.js';

function remarksOn({ action, guard, isBlockGone, movedFrom, reason }: Change, move: MissingMove | undefined): string[] {
  const isLost = action === 'destroy' || action === 'replace';
  return [
    ...(move
      ? [
          `It ${move.isSure ? 'is' : 'seems to be'} \`${move.node === move.oldNode ? move.to : move.node}\` now, and lacks a \`moved\` block.`,
        ]
      : []),
    ...(movedFrom && action !== 'move' && reason !== 'hidden-module' ? [`It was \`${movedFrom}\`.`] : []),
    ...(guard && isLost && isBlockGone ? ['Its `prevent_destroy` does not stop this.'] : []),
    ...(guard && isLost && !isBlockGone ? ['It has `prevent_destroy`, so the plan fails.'] : []),
  ];
}

/** `move` is what a destroyed object is likely to have become. */
export function describeChange(
  change: Change,
  move: MissingMove | undefined,
  then: Analysis,
  now: Analysis,
): ForetoldChange {
  const { address, action, reason, node, span, cause, isBlockGone, movedFrom, guard } = change;
  const { first } = cause;
  const links = hopsOf(cause.trail);
  const hops = [{ node, span: isBlockGone ? undefined : span }, ...(links[0]?.node === node ? links.slice(1) : links)];
  const isRenamed = move && reason === 'block';
  return {
    address,
    action,
    reason,
    arguments: change.arguments,
    explanation: [...(isRenamed ? [] : [explanationOf(change)]), ...remarksOn(change, move)].join(' '),
    location: locateSpan(isBlockGone ? then : now, span),
    isBlockGone: isBlockGone || undefined,
    firstCause: {
      kind: first.kind,
      node: first.node,
      location: placeOf(first.kind === 'removed' ? then : now, first.span),
    },
    because: distinct([...hops.map((hop) => hop.node), first.node]),
    chain: describeChain(now, hops),
    movedFrom,
    follows: cause.through?.address,
    renamedTo: move?.to,
    hasPreventDestroy: !!guard || undefined,
    mayDestroy: (action === 'may-change' && change.mayDestroy) || undefined,
    hasUnknownKeys: change.isSample || undefined,
    isRefused: (!!guard && !isBlockGone && action !== 'may-change') || undefined,
  };
}
