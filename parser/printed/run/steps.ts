// Pairs the lines of a run into steps.
import { addToGroup } from '../../source/index.js';
import type { PrintedStep } from '../model.js';
import type { Progress } from '../statement.js';

export interface Step extends Pick<PrintedStep, 'address' | 'deposed' | 'action'> {
  /** Its first line is its beginning, unless the log is cut off. */
  readonly first: Progress;
  last: Progress;
  id: string | undefined;
  outcome: PrintedStep['outcome'];
}

export interface Mark {
  readonly step: Step;
  readonly line: Progress;
}

/** Each line with its step. The end of a deposed object's step does not name its key. */
export function marksOf(lines: readonly Progress[]): Mark[] {
  const running = new Map<string, Step[]>();
  return lines.map((line) => {
    const { address, deposed, action, stage, id } = line;
    const key = `${action} ${address}`;
    const open = running.get(key) ?? [];
    let step = stage === 'began' ? undefined : (open.find((each) => each.deposed === deposed) ?? open[0]);
    if (!step) {
      step = { address, deposed, action, first: line, last: line, id, outcome: 'unfinished' };
      addToGroup(running, key, step);
    }
    step.last = line;
    step.id = id ?? step.id;
    if (stage === 'done' || stage === 'failed') {
      step.outcome = stage;
      const left = running.get(key) ?? [];
      left.splice(left.indexOf(step), 1);
    }
    return { step, line };
  });
}

export const stepsOf = (marks: readonly Mark[]): Step[] =>
  marks.flatMap(({ step, line }) => (line === step.first ? [step] : []));
