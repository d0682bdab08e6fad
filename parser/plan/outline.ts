import * as z from 'zod/mini';
import { InputError } from '../source/index.js';
import { GAP_KINDS, type PlannedAction, type PlanOutline } from './model.js';
import { ACTION, NAMES, STORED_CHANGE } from './stored-change.js';

const STORED_OBJECT = z.object({
  address: z.string(),
  deposed: z.optional(z.string()),
  provider: z.string(),
  dependencies: NAMES,
  formerDependencies: z.optional(NAMES),
  createBeforeDestroy: z.optional(z.boolean()),
});

const LINK = z.object({
  from: z.string(),
  to: z.string(),
  role: z.enum(['argument', 'depends_on', 'trigger', 'provider', 'structure']),
  argument: z.optional(z.string()),
  key: z.optional(z.union([z.string(), z.number()])),
  attribute: z.optional(z.string()),
  isPart: z.optional(z.boolean()),
});

const GAP = z.object({ kind: z.enum(GAP_KINDS), name: z.optional(z.string()), address: z.optional(z.string()) });

const OUTLINE = z.object({
  unknotPlan: z.literal(1),
  form: z.enum(['file', 'json']),
  mode: z.enum(['normal', 'destroy', 'refresh-only']),
  targets: NAMES,
  excludes: z.optional(NAMES),
  hasUnstatedLimits: z.optional(z.boolean()),
  variables: z.optional(NAMES),
  setVariables: z.optional(NAMES),
  modulesWithChecks: z.optional(NAMES),
  gaps: z.optional(z.array(GAP)),
  program: z.optional(z.enum(['terraform', 'tofu'])),
  workspace: z.optional(z.string()),
  changes: z.array(STORED_CHANGE),
  objects: z.array(STORED_OBJECT),
  links: z.optional(z.array(LINK)),
});

export const OUTLINE_FILE = 'plan-outline.json';

export function isPlannedAction(text: string): text is PlannedAction {
  return ACTION.safeParse(text).success;
}

/** JSON with a line for each change, object and link, since it is shown in the editor. */
export function printOutline({ changes, objects, links, ...head }: PlanOutline): string {
  const list = (name: string, items: readonly object[]): string =>
    `"${name}": [\n${items.map((item) => `  ${JSON.stringify(item)}`).join(',\n')}\n]`;
  const parts = [JSON.stringify(head).slice(1, -1), list('changes', changes), list('objects', objects)];
  if (links) parts.push(list('links', links));
  return `{${parts.join(',\n')}}\n`;
}

export function parseOutline(path: string, text: string): PlanOutline {
  try {
    return OUTLINE.parse(JSON.parse(text.trim()));
  } catch {
    throw new InputError(`${path} is the outline of a plan, and is damaged. Undo the edit, or open the plan again.`);
  }
}
