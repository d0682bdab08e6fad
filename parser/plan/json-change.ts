// One change in a plan's JSON.
import * as z from 'zod/mini';
import { distinctOrNone } from '../source/index.js';
import { namesHolding, namesThatDiffer } from './attributes.js';
import type { Drift } from './drift.js';
import { forcingOf, type Path } from './forcing.js';
import { FORMATS, RESOURCE_MODES } from './formats.js';
import { unknownFields, unknownPart } from './gaps.js';
import type { PlanGap, PlannedAction, PlannedChange } from './model.js';
import { isPlannedAction } from './outline.js';

const CHANGE = z.looseObject({
  actions: z.array(z.string()),
  before: z.optional(z.unknown()),
  after: z.optional(z.unknown()),
  after_unknown: z.optional(z.unknown()),
  replace_paths: z.optional(z.array(z.array(z.unknown()))),
  importing: z.optional(z.unknown()),
});

export const JSON_CHANGE = z.looseObject({
  address: z.string(),
  mode: z.optional(z.string()),
  previous_address: z.optional(z.string()),
  deposed: z.optional(z.string()),
  action_reason: z.optional(z.string()),
  change: CHANGE,
});

// Besides those that are read, these are known not to bear on order.
const RESOURCE_FIELDS = [...Object.keys(JSON_CHANGE.shape), 'module_address', 'type', 'name', 'index', 'provider_name'];
const CHANGE_FIELDS = [
  ...Object.keys(CHANGE.shape),
  ...['before_sensitive', 'after_sensitive', 'before_identity', 'after_identity', 'generated_config'],
];

/** Unlike their numbers, the words mean the same in both programs. */
const REASONS = Object.values(FORMATS).flatMap(({ reasons }) => Object.values(reasons));

function actionOf(written: string): PlannedAction {
  // OpenTofu opens an ephemeral resource, which changes nothing.
  if (written === 'open') return 'no-op';
  return isPlannedAction(written) ? written : 'unknown';
}

const isMark = (part: unknown): boolean => part === true;

function pathOf(steps: readonly unknown[]): Path {
  return steps.map((step) => (typeof step === 'string' || typeof step === 'number' ? step : undefined));
}

export function readJsonDrift({ address, deposed, change: { before, after } }: z.infer<typeof JSON_CHANGE>): Drift {
  return { address, deposed, before, after };
}

/** Adds what it does not know to `gaps`. */
export function readJsonChange(planned: z.infer<typeof JSON_CHANGE>, gaps: PlanGap[]): PlannedChange {
  const { address, mode = 'managed', action_reason, change } = planned;
  const { actions, before, after, after_unknown, replace_paths = [] } = change;
  const action = actionOf(actions.join('-'));
  const reason = REASONS.find((each) => each === action_reason);

  gaps.push(...unknownFields('field', planned, RESOURCE_FIELDS, address));
  gaps.push(...unknownFields('field', change, CHANGE_FIELDS, address));
  if (!RESOURCE_MODES.includes(mode)) gaps.push(unknownPart('kind of resource', mode, address));
  if (action === 'unknown') gaps.push(unknownPart('action', actions.join('-'), address));
  if (action_reason && !reason) gaps.push(unknownPart('reason', action_reason, address));

  const unknown = namesHolding(after_unknown, isMark);
  return {
    address,
    deposed: planned.deposed,
    movedFrom: planned.previous_address,
    action,
    reason,
    isImported: change.importing !== undefined || undefined,
    ...forcingOf({ before, after, marks: after_unknown, isMark }, replace_paths.map(pathOf)),
    differs: distinctOrNone(namesThatDiffer(before, after, unknown)),
    unknown: distinctOrNone(unknown),
  };
}
