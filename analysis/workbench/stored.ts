import * as z from 'zod/mini';
import { fromStored, parseSaved, STORED_CHOICES, STORED_EDIT, STORED_STEP, toStored } from '../sharing/index.js';
import { applyChange, changeBetween, changeFits } from './files-change.js';
import { withoutPrintedHistory, type CheckedSteps } from './printed-history.js';
import { createWorkbench, type Step, type Workbench } from './workbench.js';

const CONSEQUENCES = z.object({
  costs: z.array(z.string()),
  safety: z.optional(z.enum(['safe', 'needs-import', 'unverified', 'moves-state', 'manual'])),
  inModule: z.optional(z.object({ path: z.string(), title: z.string() })),
  moved: z.optional(
    z.object({
      addresses: z.array(z.object({ from: z.string(), to: z.string() })),
      objects: z.int(),
      intoRoot: z.optional(z.string()),
    }),
  ),
  migration: z.optional(
    z.object({
      steps: z.array(z.string()),
      code: z.optional(z.string()),
      script: z.optional(z.string()),
      scriptFile: z.optional(z.string()),
      plan: z.string(),
    }),
  ),
});
const CHANGE = z.object({ edits: z.array(STORED_EDIT), removed: z.array(z.string()) });
const ORIGIN = z.enum(['typed', 'files', 'disk']);
const APPLIED = z.array(z.extend(CONSEQUENCES, { title: z.string(), isSaved: z.optional(z.boolean()) }));
const STEP = z.object({
  action: z.enum(['type', 'add', 'rename', 'delete', 'open', 'reload', 'choose', 'simulate', 'apply']),
  files: CHANGE,
  choices: z.extend(STORED_CHOICES, {
    simulation: z.array(z.extend(STORED_STEP, { consequences: z.optional(CONSEQUENCES) })),
  }),
  opened: z.optional(CHANGE),
  origin: z.optional(ORIGIN),
  applied: z.optional(APPLIED),
  notUtf8: z.optional(z.array(z.string())),
  withheld: z.optional(z.array(z.string())),
});
/** Stands beside the parts of a saved diagnosis, so a draft is one too. */
const DRAFT = z.object({
  workbench: z.object({
    origin: ORIGIN,
    opened: CHANGE,
    applied: APPLIED,
    notUtf8: z.array(z.string()),
    withheld: z.optional(z.array(z.string())),
    consequences: z.array(z.nullable(CONSEQUENCES)),
    past: z.array(STEP),
    future: z.array(STEP),
  }),
});

export function toDraftText(whole: Workbench, checked: CheckedSteps = new WeakSet()): string {
  const bench = withoutPrintedHistory(whole, checked);
  const { origin, applied, notUtf8, withheld, past, future, simulation } = bench;
  const opened = changeBetween(bench.files, bench.opened);
  const consequences = simulation.map((step) => step.consequences ?? null);
  const workbench = { origin, opened, applied, notUtf8, withheld, consequences, past, future };
  return JSON.stringify({ ...toStored(bench), workbench });
}

export interface RestoredDraft {
  readonly bench: Workbench;
  readonly hasLostSimulation?: true | undefined;
}

/** Throws an `InputError` when not even the text can be read. */
export function fromDraftText(text: string, subject: string): RestoredDraft {
  const stored = parseSaved(text, subject);
  const { hasLostSimulation, ...inputs } = fromStored(stored, subject);
  const kept = DRAFT.safeParse(stored).data?.workbench;
  if (!kept || !changeFits(inputs.files, kept.opened)) return { bench: createWorkbench(inputs), hasLostSimulation };
  const toStep = (step: z.infer<typeof STEP>): Step => ({ ...step, choices: { root: undefined, ...step.choices } });
  const bench: Workbench = {
    ...createWorkbench(inputs, kept.origin),
    simulation: inputs.simulation.map((step, i) => ({ ...step, consequences: kept.consequences[i] ?? undefined })),
    opened: applyChange(inputs.files, kept.opened),
    applied: kept.applied,
    notUtf8: kept.notUtf8,
    withheld: kept.withheld ?? [],
    past: kept.past.map(toStep),
    future: kept.future.map(toStep),
  };
  return { bench, hasLostSimulation };
}
