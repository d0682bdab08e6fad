import * as z from 'zod/mini';
import { withoutInstanceKeys } from '../address/index.js';
import { distinctOrNone, InputError, jsonFields, type Files } from '../source/index.js';
import { withDrift } from './drift.js';
import { useJson } from './formats.js';
import { distinctGaps, unknownFields, unknownPart, versionGaps } from './gaps.js';
import { JSON_CHANGE, readJsonChange, readJsonDrift } from './json-change.js';
import { JSON_CONFIGURATION, modulesIn } from './json-configuration.js';
import { isManaged, lacksObjects, mayLackInstances, omittedResource } from './json-extent.js';
import { linksIn } from './json-links.js';
import { withoutLog } from './json-text.js';
import type { PlanGap, PlannedChange, PlanOutline, PlanProgram, StoredObject } from './model.js';
import { variablesToGive } from './variables.js';

const STATE_MODULE = z.object({
  resources: z.optional(
    z.array(
      z.object({
        address: z.string(),
        deposed_key: z.optional(z.string()),
        provider_name: z.string(),
        depends_on: z.optional(z.array(z.string())),
      }),
    ),
  ),
  child_modules: z.optional(z.array(z.unknown())),
});

const INVOCATION = z.object({
  lifecycle_action_trigger: z.optional(
    z.object({ triggering_resource_address: z.string(), action_trigger_event: z.string() }),
  ),
});

/** The source gives the order of these. */
const KNOWN_EVENT = /^(Before|After)(Create|Update)$/;

const CHECKED = z.object({ address: z.object({ kind: z.string(), module: z.optional(z.string()) }) });

const PLAN = z.looseObject({
  format_version: z.string(),
  terraform_version: z.optional(z.string()),
  complete: z.optional(z.boolean()),
  errored: z.optional(z.boolean()),
  variables: z.optional(z.record(z.string(), z.object({ value: z.optional(z.unknown()) }))),
  resource_changes: z.optional(z.array(JSON_CHANGE)),
  resource_drift: z.optional(z.array(JSON_CHANGE)),
  deferred_changes: z.optional(z.array(z.object({ resource_change: z.optional(z.object({ address: z.string() })) }))),
  action_invocations: z.optional(z.array(INVOCATION)),
  checks: z.optional(z.array(CHECKED)),
  prior_state: z.optional(z.object({ values: z.optional(z.object({ root_module: z.unknown() })) })),
  configuration: z.optional(JSON_CONFIGURATION),
});

// Besides those that are read, these are known not to bear on order. HCP Terraform adds the last three.
const PLAN_FIELDS = [
  ...Object.keys(PLAN.shape),
  ...['planned_values', 'output_changes', 'relevant_attributes', 'timestamp', 'applyable'],
  ...['deferred_action_invocations', 'provider_schemas', 'provider_format_version', 'plan_format_version'],
];

const ROOT_VARIABLES = z.object({
  variables: z.optional(z.record(z.string(), z.object({ default: z.optional(z.unknown()) }))),
});

function storedObjects(root: unknown): StoredObject[] {
  const objects: StoredObject[] = [];
  const modules = [root ?? {}];
  for (const module of modules) {
    const { resources = [], child_modules = [] } = STATE_MODULE.parse(module);
    for (const { address, deposed_key, provider_name, depends_on = [] } of resources)
      objects.push({
        address,
        deposed: deposed_key,
        provider: `provider["${provider_name}"]`,
        dependencies: depends_on,
      });
    modules.push(...child_modules.map(jsonFields));
  }
  return objects;
}

/** Terraform states `complete` from 1.8 on, and OpenTofu never does. */
function programOf({ complete, terraform_version = '', configuration }: z.infer<typeof PLAN>): PlanProgram {
  if (complete !== undefined) return 'terraform';
  const providers = Object.values(configuration?.provider_config ?? {});
  const usesItsRegistry = providers.some(({ full_name }) => full_name?.startsWith('registry.opentofu.org/'));
  return usesItsRegistry || /^1\.([89]|\d\d+)\./.test(terraform_version) ? 'tofu' : 'terraform';
}

function variablesOf({ variables = {}, configuration }: z.infer<typeof PLAN>, automaticFiles?: Files): string[] {
  const declared = ROOT_VARIABLES.parse(configuration?.root_module ?? {}).variables ?? {};
  // A default of null is left out.
  const defaults = new Map(Object.entries(declared).map(([name, each]) => [name, each.default ?? null]));
  const planned = new Map(Object.entries(variables).map(([name, { value = null }]) => [name, value]));
  return variablesToGive(planned, defaults, automaticFiles);
}

function gapsOf(plan: z.infer<typeof PLAN>): PlanGap[] {
  const gaps = [...versionGaps(plan.terraform_version), ...unknownFields('field', plan, PLAN_FIELDS)];
  if (plan.errored) gaps.push({ kind: 'errored' });
  for (const { resource_change } of plan.deferred_changes ?? [])
    gaps.push({ kind: 'deferred', address: resource_change?.address });
  for (const { lifecycle_action_trigger: trigger } of plan.action_invocations ?? []) {
    if (!trigger || KNOWN_EVENT.test(trigger.action_trigger_event)) continue;
    gaps.push(unknownPart('trigger event', trigger.action_trigger_event, trigger.triggering_resource_address));
  }
  if (modulesIn(plan.configuration?.root_module).some(({ actions }) => actions?.length)) gaps.push({ kind: 'actions' });
  return gaps;
}

function modulesWithChecks({ checks = [] }: z.infer<typeof PLAN>): string[] | undefined {
  const blocks = checks.filter(({ address }) => address.kind === 'check');
  return distinctOrNone(blocks.map(({ address }) => withoutInstanceKeys(address.module ?? '')));
}

/** The JSON does not state the mode. */
function modeOf(
  { complete }: z.infer<typeof PLAN>,
  changes: readonly PlannedChange[],
  objects: readonly StoredObject[],
): PlanOutline['mode'] {
  if (complete && !changes.length && objects.some(isManaged)) return 'refresh-only';
  // Only a destroy plan deletes everything and gives no reason.
  const removesAll = changes.every(({ action, reason }) => action === 'forget' || (action === 'delete' && !reason));
  return removesAll && changes.some(({ action, deposed }) => action === 'delete' && !deposed) ? 'destroy' : 'normal';
}

function outlineOf(name: string, text: string, automaticFiles?: Files): PlanOutline {
  const plan = PLAN.parse(JSON.parse(withoutLog(name, text)));
  if (!/^[01]\.\d+$/.test(plan.format_version))
    throw new InputError(
      `${name} has a newer JSON plan format than 1.x, which Unknot reads. Try the plan file itself.`,
    );
  const gaps = gapsOf(plan);
  const changes = (plan.resource_changes ?? []).map((change) => readJsonChange(change, gaps));
  const objects = storedObjects(plan.prior_state?.values?.root_module);
  const mode = modeOf(plan, changes, objects);
  const isCutShort = gaps.some(({ kind }) => kind === 'errored' || kind === 'deferred');
  const isPartial = plan.complete === undefined ? lacksObjects(changes, objects) : !plan.complete;
  if (isPartial && !isCutShort) gaps.push({ kind: 'incomplete' });

  const root = plan.configuration?.root_module;
  const mayOmitNew = plan.complete === undefined && mode !== 'destroy' && mayLackInstances(changes, root);
  const omitted = mayOmitNew && !isPartial && !isCutShort ? omittedResource(changes, root) : undefined;
  if (omitted) gaps.push({ kind: 'omitted', address: omitted });
  return {
    unknotPlan: 1,
    form: 'json',
    program: programOf(plan),
    variables: variablesOf(plan, automaticFiles),
    setVariables: variablesOf(plan),
    mode,
    targets: [],
    hasUnstatedLimits: isPartial || isCutShort || mayOmitNew || undefined,
    modulesWithChecks: modulesWithChecks(plan),
    gaps: distinctGaps(gaps),
    changes: withDrift(changes, (plan.resource_drift ?? []).map(readJsonDrift)),
    objects,
    links: linksIn(plan.configuration ?? {}),
  };
}

/** The outline of what `terraform show -json` printed for a plan. `automaticFiles` are as for a plan file. */
export function readPlanJson(name: string, text: string, automaticFiles?: Files): PlanOutline {
  try {
    return outlineOf(name, text, automaticFiles);
  } catch (error) {
    // A parser's own message may quote a value.
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} is a plan's JSON that is cut off or damaged. ${useJson('terraform')}`);
  }
}
