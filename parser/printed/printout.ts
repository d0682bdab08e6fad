// What is kept of one command. Here the messages of errors and the ids of objects are dropped.
import { distinctOrNone } from '../source/index.js';
import type { Command } from './command.js';
import { classifyError } from './errors/classify.js';
import type { PrintedError } from './errors/model.js';
import type { Printout } from './model.js';
import { planOf } from './plan.js';
import { tieErrors } from './run/failures.js';
import { idFinder } from './run/ids.js';
import { runOf } from './run/run.js';
import { marksOf, stepsOf } from './run/steps.js';

export function printoutOf(command: Command): Printout {
  const marks = marksOf(command.progress);
  const steps = stepsOf(marks);
  const quotedBy = idFinder(steps);
  const texts = command.errors.flatMap((said) => (said.kind === 'error' ? [said.error] : []));
  const tied = tieErrors(texts, steps, quotedBy);

  const errors = command.errors.map((said): PrintedError => {
    if (said.kind === 'cycle') return { cause: 'cycle', members: said.members };
    const step = tied.get(said.error);
    const address = said.error.address ?? step?.address;
    const error = classifyError({ ...said.error, address, action: step?.action });
    if (step && error.cause === 'interrupted') step.outcome = 'unfinished';
    const mentions = distinctOrNone(
      quotedBy(said.error).flatMap((other) => (other.address === address ? [] : [other.address])),
    );
    return mentions ? { ...error, mentions } : error;
  });
  // Standard error alone lacks the notice. Beside another error, a provider may have stopped its own calls.
  const isOnlyStopped = errors.length > 0 && errors.every(({ cause }) => cause === 'interrupted');
  const run = runOf(isOnlyStopped ? { ...command, isInterrupted: true } : command, marks);
  return { folder: command.folder, errors, plan: planOf(command), run };
}
