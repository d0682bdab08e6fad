import { commandsOf } from './commands.js';
import { streamsOf } from './log/streams.js';
import type { Printout, Transcript } from './model.js';
import { printoutOf } from './printout.js';
import { withEachErrorOnce } from './repeats.js';
import { statementsIn } from './scan.js';

function printoutsIn(text: string, readsRepeats: boolean): Printout[] {
  const streams = streamsOf(text, readsRepeats).map((stream) => ({
    isUnnamed: stream.isUnnamed,
    commands: commandsOf(statementsIn(stream), stream.folder),
  }));
  const printouts = withEachErrorOnce(streams).map(printoutOf);
  return printouts.filter(({ errors, plan, run }) => errors.length > 0 || plan || run);
}

/** Values are dropped while it reads. Text with no error, plan or step gives no printout. */
export function readPrinted(text: string): Transcript {
  const printouts = printoutsIn(text, false);
  const hasOnlyRepeats = !printouts.length && /::debug::|##\[debug\]/.test(text);
  return { unknotTranscript: 1, printouts: hasOnlyRepeats ? printoutsIn(text, true) : printouts };
}
