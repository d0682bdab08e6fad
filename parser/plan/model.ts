// Written out, and not inferred from the schema, so that the published types need no other package.

export const PLANNED_ACTIONS = [
  'no-op',
  'create',
  'read',
  'update',
  'delete',
  'delete-create',
  'create-delete',
  'forget',
  'create-forget',
  'forget-create',
  'unknown',
] as const;

export type PlannedAction = (typeof PLANNED_ACTIONS)[number];

export type PlanProgram = 'terraform' | 'tofu';

export const DEFAULT_WORKSPACE = 'default';

export interface PlannedChange {
  readonly address: string;
  readonly deposed?: string | undefined;
  readonly movedFrom?: string | undefined;
  readonly action: PlannedAction;
  /** As `action_reason` in `terraform show -json`. */
  readonly reason?: string | undefined;
  readonly isImported?: boolean | undefined;
  /** These hold names of top-level attributes. Deeper steps may be map keys, which are values. */
  readonly forcedBy?: string[] | undefined;
  readonly differs?: string[] | undefined;
  readonly unknown?: string[] | undefined;
  /** Those of `forcedBy` that also change in a part which does not force the replacement. */
  readonly forcedByPart?: string[] | undefined;
  /** Those of `forcedByPart` where no part that forces it is unknown. */
  readonly forcedByKnownPart?: string[] | undefined;
  /** Those that change, and that were changed outside Terraform. */
  readonly drifted?: string[] | undefined;
  /** It is created because the refresh did not find its object. */
  readonly isVanished?: boolean | undefined;
}

export interface StoredObject {
  readonly address: string;
  readonly deposed?: string | undefined;
  readonly provider: string;
  readonly dependencies: string[];
  /** Those that the state has until a run refreshes this object, and that the source has dropped. */
  readonly formerDependencies?: string[] | undefined;
  readonly createBeforeDestroy?: boolean | undefined;
}

export interface PlanLink {
  readonly from: string;
  readonly to: string;
  readonly role: 'argument' | 'depends_on' | 'trigger' | 'provider' | 'structure';
  /** The argument of `from` that holds the reference. */
  readonly argument?: string | undefined;
  /** The instance and the attribute of `to` that it names. */
  readonly key?: string | number | undefined;
  readonly attribute?: string | undefined;
  /** It goes on into a member of that attribute or value. */
  readonly isPart?: boolean | undefined;
}

export const GAP_KINDS = ['errored', 'incomplete', 'omitted', 'deferred', 'version', 'actions', 'unknown'] as const;

/** A reason why the outline may not show all that an apply of the stack does. */
export interface PlanGap {
  readonly kind: (typeof GAP_KINDS)[number];
  /** The version, or the part of the format that is unknown. */
  readonly name?: string | undefined;
  /** The first resource that it concerns. */
  readonly address?: string | undefined;
}

/** All that is kept of a plan: addresses, actions, attribute names and stored dependencies. It holds no value. */
export interface PlanOutline {
  readonly unknotPlan: 1;
  readonly form: 'file' | 'json';
  readonly mode: 'normal' | 'destroy' | 'refresh-only';
  readonly targets: string[];
  readonly excludes?: string[] | undefined;
  /** It may leave out part of the stack, by limits that `targets` and `excludes` do not give. */
  readonly hasUnstatedLimits?: boolean | undefined;
  /** The names of the variables that a run without flags would not get as the plan had them. Undefined where unknown. */
  readonly variables?: string[] | undefined;
  /** The names of the variables that may not have had their default. Undefined where unknown. */
  readonly setVariables?: string[] | undefined;
  /** For the JSON form, which does not say which data sources stand in a `check` block. The root's path is empty. */
  readonly modulesWithChecks?: string[] | undefined;
  /** Undefined in an outline from a release that did not look for them. */
  readonly gaps?: PlanGap[] | undefined;
  readonly program?: PlanProgram | undefined;
  /** Undefined where the plan does not say, as its JSON never does. */
  readonly workspace?: string | undefined;
  readonly changes: PlannedChange[];
  readonly objects: StoredObject[];
  /** Stands in for the source where that is not at hand. */
  readonly links?: PlanLink[] | undefined;
}
