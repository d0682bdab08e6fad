// What each program's plan may hold. The two began as one, and have since given some numbers different meanings.
import type { PlannedAction, PlanProgram } from './model.js';

/** The fields of a protobuf message by number. One that is `skipped` is known not to bear on order. */
export type Fields<Name extends string> = Readonly<Record<number, Name | 'skipped'>>;

type PlanField =
  | 'format'
  | 'variable'
  | 'change'
  | 'drift'
  | 'target'
  | 'exclude'
  | 'backend'
  | 'version'
  | 'mode'
  | 'errored'
  | 'ephemeral'
  | 'deferred'
  | 'invocation';

interface Format {
  readonly fields: Fields<PlanField>;
  readonly actions: Readonly<Record<number, PlannedAction>>;
  readonly reasons: Readonly<Record<number, string>>;
}

const SHARED: Format = {
  fields: {
    1: 'format',
    2: 'variable',
    3: 'change',
    4: 'skipped', // Changes of outputs
    5: 'target',
    13: 'backend',
    14: 'version',
    15: 'skipped', // Attributes whose drift matters
    16: 'skipped', // `-replace`, which each change gives as its reason
    17: 'mode',
    18: 'drift',
    19: 'skipped', // Results of checks
    20: 'errored',
    21: 'skipped', // The time
  },
  actions: {
    0: 'no-op',
    1: 'create',
    2: 'read',
    3: 'update',
    5: 'delete',
    6: 'delete-create',
    7: 'create-delete',
    8: 'forget',
  },
  reasons: {
    1: 'replace_because_tainted',
    2: 'replace_by_request',
    3: 'replace_because_cannot_update',
    4: 'delete_because_no_resource_config',
    5: 'delete_because_wrong_repetition',
    6: 'delete_because_count_index',
    7: 'delete_because_each_key',
    8: 'delete_because_no_module',
    9: 'replace_by_triggers',
    10: 'read_because_config_unknown',
    11: 'read_because_dependency_pending',
    12: 'delete_because_no_move_target',
    13: 'read_because_check_nested',
  },
};

export const FORMATS: Readonly<Record<PlanProgram, Format>> = {
  terraform: {
    fields: {
      ...SHARED.fields,
      22: 'skipped', // Hashes of the results of functions
      25: 'skipped', // Whether there is anything to apply
      26: 'skipped', // Whether it is complete, which follows from the error, the targets and what is deferred
      27: 'deferred',
      28: 'ephemeral',
      29: 'backend', // A state store, which has its workspace in the same field
      30: 'invocation',
      31: 'skipped', // Invocations that are deferred with their resource
      32: 'skipped', // `-invoke`, which makes a refresh-only plan
    },
    actions: { ...SHARED.actions, 9: 'create-forget' },
    reasons: SHARED.reasons,
  },
  tofu: {
    fields: { ...SHARED.fields, 6: 'exclude', 22: 'ephemeral' },
    // Its 9 opens an ephemeral resource, which changes nothing.
    actions: { ...SHARED.actions, 9: 'no-op', 10: 'forget-create' },
    reasons: {
      ...SHARED.reasons,
      14: 'delete_because_enabled_false',
      15: 'forgot_because_lifecycle_destroy_in_state',
      16: 'forgot_because_lifecycle_destroy_in_config',
    },
  },
};

export const RESOURCE_MODES = ['managed', 'data', 'ephemeral'];

export const useJson = (program: PlanProgram): string =>
  `Run \`${program} show -json tfplan > plan.json\`, and open that.`;
