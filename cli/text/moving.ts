import { safetyNote, shellWord, type AddressMove, type MadeMove, type RefusedMove } from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { migrationLines, scriptLines } from './fixes.js';
import { capped, excerpt, indent, type TextAt } from './layout.js';

const MOST_MOVES = 12;

const moveLine = ({ from, to }: AddressMove): string[] => [printable(from === to ? from : `${from} → ${to}`)];

/** What `unknot move` has done. `written` has a line for each file, and none where a patch was printed. */
export function movedLines(pen: Pen, { fix, moves }: MadeMove, written: readonly string[]): string[] {
  const { paint, prose } = pen;
  const { title, summary, safety, costs, migration } = fix;
  return [
    // The script comes first, so that the steps are what stays on the screen.
    ...(written.length ? [] : [...scriptLines(pen, fix), '']),
    paint('bold', prose(title)),
    ...indent([
      ...(moves.length > 1 ? indent(capped(moves, moveLine, MOST_MOVES)) : []),
      prose(summary),
      ...(safety === 'safe' ? [] : [`Safety: ${safetyNote(fix)}.`]),
      ...costs.map((cost) => `Cost: ${prose(cost)}`),
      ...(migration ? migrationLines(pen, migration) : []),
    ]),
    ...(written.length ? ['', ...written] : []),
  ];
}

export function refusalLines(pen: Pen, { refusal, location, alsoMove }: RefusedMove, textAt: TextAt): string[] {
  const advice = `To move it all the same, name ${alsoMove.length > 1 ? 'these' : 'this'} too:`;
  const names = pen.paint('cyan', printable(alsoMove.map(shellWord).join(' ')));
  return [
    pen.prose(refusal),
    ...indent(excerpt(pen, textAt, location)),
    ...(alsoMove.length ? [advice, ...indent([names])] : []),
  ];
}
