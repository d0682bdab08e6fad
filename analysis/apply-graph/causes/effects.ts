// What one change passes on, and what may have been passed to another.
import type { PlannedInstance } from '../run.js';
import type { Use } from '../wiring.js';

/** What passes a change on: a value that is not known yet, one that differs, or merely that something is pending. */
export const EFFECTS = ['unknown', 'differs', 'pending'] as const;

export type Effect = (typeof EFFECTS)[number];

/** An effect that may explain a change, with the uses that could carry it there. */
export interface Suspect {
  readonly effect: Effect;
  readonly carries: (use: Use) => boolean;
}

/** The reasons that Terraform gives for a change which comes from the values of its arguments. */
const REASONS_FROM_VALUES = ['replace_because_cannot_update', 'read_because_config_unknown'];

export const anyUse = (): boolean => true;

/** Whether the instance's change has this effect on what the use reads of it. */
export function passesOn(instance: PlannedInstance, effect: Effect, { attribute }: Use): boolean {
  if (effect === 'pending') return true;
  if (effect === 'differs' && instance.action === 'create') return true;
  const names = instance[effect];
  if (!names) return false;
  return attribute === undefined || names.includes(attribute);
}

/** Where some arguments force a replacement, the others do not explain it. */
function throughArguments({ forcedBy }: PlannedInstance, effect: Effect, names: readonly string[]): Suspect {
  const deciding = forcedBy ? names.filter((name) => forcedBy.includes(name)) : names;
  return { effect, carries: ({ argument = '' }) => deciding.includes(argument) };
}

/** An unknown argument may have come by way of `each.value`. */
function throughForEach({ forcedBy, unknown = [] }: PlannedInstance): Suspect {
  const isDecidedByUnknown = (forcedBy ?? unknown).some((name) => unknown.includes(name));
  return { effect: 'unknown', carries: ({ argument }) => isDecidedByUnknown && argument === 'for_each' };
}

/** Likeliest first. */
export function suspectsOf(instance: PlannedInstance): Suspect[] {
  const { reason, action, unknown = [], differs = [] } = instance;
  if (reason === 'replace_by_triggers') return [{ effect: 'pending', carries: ({ role }) => role === 'trigger' }];
  if (reason === 'read_because_dependency_pending') return [{ effect: 'pending', carries: anyUse }];
  if (action === 'create') return [];
  if (reason && !REASONS_FROM_VALUES.includes(reason)) return [];
  return [
    throughArguments(instance, 'unknown', unknown),
    throughForEach(instance),
    throughArguments(instance, 'differs', [...differs, ...unknown]),
  ];
}
