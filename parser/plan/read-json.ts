import * as z from 'zod/mini';
import { InputError, type Files } from '../source/index.js';
import { attributesOf, distinct, namesHolding, namesThatDiffer } from './attributes.js';
import { useJson } from './changes.js';
import { JSON_CONFIGURATION, linksIn } from './json-links.js';
import { mayLeaveOut } from './json-extent.js';
import type { PlannedChange, PlanOutline, PlanProgram, StoredObject } from './model.js';
import { isPlannedAction } from './outline.js';
import { variablesToGive } from './variables.js';

const RESOURCE_CHANGE = z.object({
  address: z.string(),
  previous_address: z.optional(z.string()),
  deposed: z.optional(z.string()),
  action_reason: z.optional(z.string()),
  change: z.object({
    actions: z.array(z.string()),
    before: z.optional(z.unknown()),
    after: z.optional(z.unknown()),
    after_unknown: z.optional(z.unknown()),
    replace_paths: z.optional(z.array(z.array(z.unknown()))),
  }),
});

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

const PLAN = z.object({
  format_version: z.string(),
  terraform_version: z.optional(z.string()),
  complete: z.optional(z.boolean()),
  errored: z.optional(z.boolean()),
  variables: z.optional(z.record(z.string(), z.object({ value: z.optional(z.unknown()) }))),
  resource_changes: z.optional(z.array(RESOURCE_CHANGE)),
  prior_state: z.optional(z.object({ values: z.optional(z.object({ root_module: z.unknown() })) })),
  configuration: z.optional(JSON_CONFIGURATION),
});

const ROOT_VARIABLES = z.object({
  variables: z.optional(z.record(z.string(), z.object({ default: z.optional(z.unknown()) }))),
});

const OPENTOFU_ACTIONS: Readonly<Record<string, string>> = { open: 'no-op', 'forget-create': 'create-forget' };

function withoutValues(name: string, planned: z.infer<typeof RESOURCE_CHANGE>): PlannedChange {
  const { actions, before, after, after_unknown, replace_paths = [] } = planned.change;
  const written = actions.join('-');
  const action = OPENTOFU_ACTIONS[written] ?? written;
  if (!isPlannedAction(action)) throw new InputError(`${name} plans an action that Unknot does not know.`);
  const unknown = namesHolding(after_unknown, (part) => part === true);
  return {
    address: planned.address,
    deposed: planned.deposed,
    movedFrom: planned.previous_address,
    action,
    reason: planned.action_reason,
    forcedBy: distinct(replace_paths.map(([attribute]) => String(attribute))),
    differs: distinct(namesThatDiffer(before, after, unknown)),
    unknown: distinct(unknown),
  };
}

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
    modules.push(...child_modules.map(attributesOf));
  }
  return objects;
}

/** A CI wrapper prints lines of its own around the JSON. */
function withoutLog(text: string): string {
  return /\{"format_version".*\}/.exec(text)?.[0] ?? text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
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

function outlineOf(name: string, text: string, automaticFiles?: Files): PlanOutline {
  const plan = PLAN.parse(JSON.parse(withoutLog(text)));
  if (!/^[01]\.\d+$/.test(plan.format_version))
    throw new InputError(
      `${name} has a newer JSON plan format than 1.x, which Unknot reads. Try the plan file itself.`,
    );
  const changes = (plan.resource_changes ?? []).map((change) => withoutValues(name, change));
  // The JSON does not state the mode. Only a destroy plan deletes everything and gives no reason.
  const removesAll = changes.every(({ action, reason }) => action === 'forget' || (action === 'delete' && !reason));
  const isDestroy = removesAll && changes.some(({ action, deposed }) => action === 'delete' && !deposed);
  const objects = storedObjects(plan.prior_state?.values?.root_module);
  const links = linksIn(plan.configuration ?? {});
  const isComplete = plan.complete ?? !mayLeaveOut(changes, objects, isDestroy ? {} : plan.configuration?.root_module);
  return {
    unknotPlan: 1,
    form: 'json',
    program: programOf(plan),
    variables: variablesOf(plan, automaticFiles),
    mode: isDestroy ? 'destroy' : 'normal',
    targets: [],
    hasUnstatedLimits: !isComplete || plan.errored === true || undefined,
    changes,
    objects,
    links,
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
