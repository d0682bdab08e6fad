// Compares two templates, where a part of the old one may have become several.
import { flattened } from './calls.js';
import { textOf, type Reduce } from './reducer.js';
import { constant, TEMPLATE, type Term } from './term.js';

export interface Matching {
  readonly reduce: Reduce;
  readonly isSame: (old: Term, current: Term) => boolean;
  /** Whether the new revision gets this part in another way. */
  readonly givesWay: (old: Term) => boolean;
}

/** Text comes character by character, since that of a new part runs into its neighbour's. */
function piecesOf(template: Term, reduce: Reduce): Term[] {
  const flat = flattened(template, reduce);
  const parts = flat.kind === 'call' && flat.name === TEMPLATE ? flat.args : [];
  return parts.flatMap((part) => textOf(part)?.split('').map(constant) ?? part);
}

export function sameAroundRebuilt({ reduce, isSame, givesWay }: Matching, old: Term, current: Term): boolean {
  const before = piecesOf(old, reduce);
  if (!before.some(givesWay)) return false;
  const after = piecesOf(current, reduce);
  // How many of the new pieces the old ones so far may stand for.
  let ends = [0];
  for (const piece of before) {
    const [first = after.length] = ends;
    const matched = givesWay(piece)
      ? [...after.keys()].slice(first)
      : ends.filter((at) => after[at] && isSame(piece, after[at]));
    ends = matched.map((at) => at + 1);
  }
  return ends.includes(after.length);
}
