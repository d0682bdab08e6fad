import { withoutColours } from '../source/index.js';
import { commandsOf } from './commands.js';
import { streamsOf } from './log/streams.js';
import type { Printout, Transcript } from './model.js';
import { printoutOf } from './printout.js';
import { withEachErrorOnce } from './repeats.js';
import { statementsIn } from './scan.js';

const TEMPLATE = /^#!\/|(?:^|\n)Error: [^\n]{0,200}[$%]\{/;

/** A script or a template may word errors of its own, and those name no block. */
const isOwnWording = ({ errors, plan, run }: Printout): boolean =>
  !plan && !run && errors.every(({ cause, address, place }) => cause === 'other' && !address && !place);

function printoutsIn(text: string, readsRepeats: boolean): Printout[] {
  const streams = streamsOf(text, readsRepeats).map((stream) => ({
    isUnnamed: stream.isUnnamed,
    commands: commandsOf(statementsIn(stream), stream.folder),
  }));
  const printouts = withEachErrorOnce(streams).map(printoutOf);
  if (printouts.every(isOwnWording) && TEMPLATE.test(text)) return [];
  return printouts.filter(({ errors, plan, run }) => errors.length > 0 || plan || run);
}

/** Where a wrapper's own words about the output are all that was pasted. */
function printoutsQuotedIn(text: string): Printout[] {
  if (/::debug::|##\[debug\]/.test(text)) return printoutsIn(text, true);
  const isEscaped = text.includes('│') && withoutColours(text).includes('\\n│ Error: ');
  return isEscaped ? printoutsIn(text.replaceAll('\\n', '\n').replaceAll('\\"', '"'), false) : [];
}

/** Values are dropped while it reads. Text with no error, plan or step gives no printout. */
export function readPrinted(text: string): Transcript {
  const printouts = printoutsIn(text, false);
  return { unknotTranscript: 1, printouts: printouts.length ? printouts : printoutsQuotedIn(text) };
}
