import {
  describeFix,
  fixesOfCycle,
  SAFETY_MEANINGS,
  unsafeFixOf,
  verdictOf,
  type Analysis,
  type Fix,
  type Fixing,
} from '../../analysis/index.js';
import { printable, type Pen } from '../terminal.js';
import { fixLines, scriptLines } from './fixes.js';

const MOST_CYCLES = 20;
const MOST_MEMBERS = 8;

export const OUTSIDE_PATH =
  'edits a file outside PATH. Run it on a folder that holds both, and name the root module with --root.';

const LEADS_NOWHERE = 'Not applied, because a part of the cycle would be left. Take it alone with --fix.';

interface Allowed {
  readonly isAllowed: (fix: Fix) => boolean;
  readonly unsafe: boolean | undefined;
}

/** A fix that was not taken, for where it writes or for its safety. */
export function leftLines(pen: Pen, result: Analysis, fix: Fix, isAllowed: Allowed['isAllowed']): string[] {
  if (!isAllowed(fix)) return [`Its fix ${OUTSIDE_PATH}`];
  const why = `Not applied, because it ${SAFETY_MEANINGS[fix.safety]}. Take it with --unsafe, or alone with --fix.`;
  return [...fixLines(pen, describeFix(result, fix), false), pen.paint('yellow', why)];
}

function adviceLines(
  pen: Pen,
  result: Analysis,
  cycle: Analysis['cycles'][number],
  { isAllowed, unsafe }: Allowed,
): string[] {
  const left = unsafe ? undefined : unsafeFixOf(result, cycle);
  const best = left ?? fixesOfCycle(result, cycle)[0];
  if (!best) return [];
  if (left || !isAllowed(best)) return leftLines(pen, result, best, isAllowed);
  const lines = fixLines(pen, describeFix(result, best), false);
  return cycle.certain && best.edits.length ? [...lines, pen.paint('yellow', LEADS_NOWHERE)] : lines;
}

/** What `unknot fix` has done, and what it has left. */
export function fixingLines(
  pen: Pen,
  { steps, result }: Fixing,
  written: readonly string[],
  allowed: Allowed,
  isAboutCycles: boolean,
): string[] {
  const left = result.cycles.slice(0, MOST_CYCLES).flatMap((cycle) => {
    const heading = cycle.certain ? 'Still a cycle' : 'A possible cycle, left alone';
    const members = printable(cycle.members.slice(0, MOST_MEMBERS).join(', '));
    return ['', `${heading}: ${members}`, ...adviceLines(pen, result, cycle, allowed)];
  });
  const kind = isAboutCycles ? verdictOf(result).kind : undefined;
  return [
    // The scripts come first, so that the steps are what stays on the screen.
    ...(written.length ? [] : steps.flatMap((step) => scriptLines(pen, step))),
    ...steps.flatMap((step) => [...fixLines(pen, describeFix(result, step), true), '']),
    ...written,
    ...left,
    ...(kind === 'cannot-tell' ? ['Cannot tell whether there is a cycle. `unknot check` says why.'] : []),
    ...(kind === 'no-cycles' ? ['No cycle is left.'] : []),
  ];
}
