import * as z from 'zod/mini';
import { STORED_CHANGE } from '../plan/stored-change.js';
import { InputError } from '../source/index.js';
import { STORED_ERROR } from './errors/schema.js';
import { STEP_ACTIONS, type Transcript } from './model.js';

const FLAG = z.optional(z.boolean());
const SECONDS = z.number().check(z.nonnegative());

const STEP = z.object({
  address: z.string(),
  deposed: z.optional(z.string()),
  action: z.enum(STEP_ACTIONS),
  start: SECONDS,
  seconds: SECONDS,
  began: z.int(),
  ended: z.optional(z.int()),
  outcome: z.enum(['done', 'failed', 'unfinished']),
});

const RUN = z.object({
  clock: z.enum(['stamped', 'inferred']),
  parallelism: z.optional(z.int().check(z.positive())),
  isCutOff: FLAG,
  isInterrupted: FLAG,
  steps: z.array(STEP),
});

const PLAN = z.object({
  isDestroy: FLAG,
  isTargeted: FLAG,
  isCutOff: FLAG,
  isPartial: FLAG,
  lacksAttributes: FLAG,
  changes: z.array(STORED_CHANGE),
});

const PRINTOUT = z.object({
  folder: z.optional(z.string()),
  isRenamed: FLAG,
  errors: z.array(STORED_ERROR),
  plan: z.optional(PLAN),
  run: z.optional(RUN),
});

const TRANSCRIPT = z.object({ unknotTranscript: z.literal(1), printouts: z.array(PRINTOUT) });

export const TRANSCRIPT_FILE = 'printed.json';

/** JSON with a line for each error, change and step, since it is shown in the editor. */
export function printTranscript({ printouts }: Transcript): string {
  const lines = (items: readonly object[]): string => items.map((item) => `\n  ${JSON.stringify(item)}`).join(',');
  const withList = (head: object, name: string, items: readonly object[]): string =>
    JSON.stringify({ ...head, [name]: 0 }).replace(/0\}$/, () => `[${lines(items)}\n]}`);
  const printed = printouts.map(({ folder, isRenamed, errors, plan, run }) => {
    const parts = folder === undefined ? [] : [`"folder": ${JSON.stringify(folder)}`];
    if (isRenamed) parts.push('"isRenamed": true');
    parts.push(`"errors": [${errors.length ? `${lines(errors)}\n` : ''}]`);
    if (plan) {
      const { changes, ...head } = plan;
      parts.push(`"plan": ${withList(head, 'changes', changes)}`);
    }
    if (run) {
      const { steps, ...head } = run;
      parts.push(`"run": ${withList(head, 'steps', steps)}`);
    }
    return `{\n${parts.join(',\n')}}`;
  });
  return `{"unknotTranscript": 1, "printouts": [${printed.join(', ')}]}\n`;
}

export function parseTranscript(path: string, text: string): Transcript {
  try {
    return TRANSCRIPT.parse(JSON.parse(text.trim()));
  } catch {
    throw new InputError(
      `${path} holds what is kept of Terraform's output, and is damaged. Undo the edit, or paste the output again.`,
    );
  }
}
