import type { Command } from '../command.js';
import type { PrintedRun, PrintedStep } from '../model.js';
import { isStamped, roundedToMilliseconds, timingsOf } from './clock.js';
import { stepsOf, type Mark, type Step } from './steps.js';

/** `marks` are those of the command, whose errors have been tied to their steps. */
export function runOf(command: Command, marks: readonly Mark[]): PrintedRun | undefined {
  if (!marks.length) return undefined;
  const { errors, isOver, isInterrupted, parallelism, countedSteps = 0 } = command;
  const hasStamps = isStamped(marks);
  const timings = timingsOf(marks, hasStamps);
  const startOf = (step: Step): number => timings.get(step)?.start ?? 0;

  // Those whose beginning is missing come before all lines.
  const earlier = stepsOf(marks).filter(({ first }) => first.stage !== 'began');
  const began = new Map(earlier.sort((a, b) => startOf(a) - startOf(b)).map((step, place) => [step, place]));
  const ended = new Map<Step, number>();
  for (const { step, line } of marks) {
    if (line.stage === 'running') continue;
    (line.stage === 'began' ? began : ended).set(step, began.size + ended.size);
  }

  const origin = [...began.keys()].reduce((least, step) => Math.min(least, startOf(step)), Infinity);
  const lacksEnd = !isOver && !errors.length && !isInterrupted;
  const steps = [...began].map(([step, place]): PrintedStep => {
    const { address, deposed, action, outcome } = step;
    // A step without an end may have failed just after its last line, in a log that lacks standard error.
    const seconds = timings.get(step)?.seconds ?? 0;
    const times = { start: roundedToMilliseconds(startOf(step) - origin), seconds: roundedToMilliseconds(seconds) };
    return { address, deposed, action, ...times, began: place, ended: ended.get(step), outcome };
  });
  const isCutOff = lacksEnd || earlier.length > 0 || steps.length < countedSteps || undefined;
  return { steps, clock: hasStamps ? 'stamped' : 'inferred', parallelism, isCutOff, isInterrupted };
}
