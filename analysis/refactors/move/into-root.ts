import type { Declared } from '../../../parser/index.js';
import { lineOf, listed, refuse, secondGoesFirst, type RootMove } from '../../editing/index.js';
import type { Original } from '../other-roots.js';
import type { MoveProposal } from './request.js';
import { checkOrigin, destinationOf, relocateOneWay, rootProposal } from './root/index.js';
import { wholeAddress } from './selected.js';

export interface RootProposal extends MoveProposal {
  readonly move: RootMove;
}

function checkOwn(selected: readonly Declared[]): void {
  const inner = selected.find(({ scope }) => scope.caller);
  if (!inner) return;
  const call = inner.scope.path.split('.', 2).join('.');
  refuse(
    `\`${wholeAddress(inner)}\` is inside a module. Move all of \`${call}\`, or first move the block out of that`,
    lineOf(inner.declaration),
    [call],
  );
}

function summaryOf(move: RootMove): string {
  const { directions, folder } = move;
  if (!directions.size) return 'Neither root refers to the other.';
  return secondGoesFirst(move) ? `This root then builds on \`${folder}\`.` : `\`${folder}\` then builds on this root.`;
}

/** `folder` is given from the root's own. */
export function intoRoot(before: Original, selected: readonly Declared[], folder: string): RootProposal {
  const { configuration, run } = before;
  const module = configuration.root.module ?? refuse('the root module is missing');
  checkOrigin(before);
  const destination = destinationOf(before, folder);
  checkOwn(selected);
  const units = selected.map(({ declaration }) => declaration);
  const { move, givers, takers } = relocateOneWay(before, module, units, destination);

  const proposal = rootProposal(configuration, run.given, move);
  const broken = [...takers].map(
    ([output, roots]) =>
      `Warning: ${listed([...roots])} takes the output \`${output}\` from the first root, and must take it from \`${move.folder}\` before that is applied again.`,
  );
  const below = givers.length
    ? [
        `\`${move.folder}\` also takes values from ${listed(givers)}, so apply it after that. When one changes, run the script that hands it to the first root, and then this one.`,
      ]
    : [];
  return {
    ...proposal,
    kind: 'move',
    subject: move.folder,
    summary: summaryOf(move),
    costs: [...broken, ...proposal.costs, ...below],
    addressMoves: [...move.relocation.moved].map(([from, to]) => ({ from, to })),
    move,
  };
}
