import * as z from 'zod/mini';
import { InputError } from '../source/index.js';
import { attributesOf, distinct, namesHolding, namesThatDiffer } from './attributes.js';
import { USE_JSON } from './changes.js';
import { JSON_CONFIGURATION, linksIn } from './json-links.js';
import type { PlannedChange, PlanOutline, StoredObject } from './model.js';
import { isPlannedAction } from './outline.js';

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
  resource_changes: z.optional(z.array(RESOURCE_CHANGE)),
  prior_state: z.optional(z.object({ values: z.optional(z.object({ root_module: z.unknown() })) })),
  configuration: z.optional(JSON_CONFIGURATION),
});

function withoutValues(name: string, planned: z.infer<typeof RESOURCE_CHANGE>): PlannedChange {
  const { actions, before, after, after_unknown, replace_paths = [] } = planned.change;
  const action = actions.join('-');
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

function outlineOf(name: string, text: string): PlanOutline {
  const plan = PLAN.parse(JSON.parse(withoutLog(text)));
  if (!/^[01]\.\d+$/.test(plan.format_version))
    throw new InputError(
      `${name} has a newer JSON plan format than 1.x, which Unknot reads. Try the plan file itself.`,
    );
  const changes = (plan.resource_changes ?? []).map((change) => withoutValues(name, change));
  // The JSON does not state the mode. Only a destroy plan deletes everything and gives no reason.
  const destroysAll = changes.every(({ action, reason }) => action === 'delete' && !reason);
  return {
    unknotPlan: 1,
    form: 'json',
    mode: destroysAll && changes.some(({ deposed }) => !deposed) ? 'destroy' : 'normal',
    targets: [],
    changes,
    objects: storedObjects(plan.prior_state?.values?.root_module),
    links: linksIn(plan.configuration ?? {}),
  };
}

/** The outline of what `terraform show -json` printed for a plan. */
export function readPlanJson(name: string, text: string): PlanOutline {
  try {
    return outlineOf(name, text);
  } catch (error) {
    // A parser's own message may quote a value.
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} is a plan's JSON that is cut off or damaged. ${USE_JSON}`);
  }
}
