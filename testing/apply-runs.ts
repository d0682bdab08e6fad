import { runOf, wiringOfSource } from '../analysis/apply-graph/index.js';
import { buildConfiguration, knotsOfSeveral } from '../parser/index.js';
import { filesOf } from './source.js';

const PROVIDER = 'provider["registry.terraform.io/hashicorp/t"]';

/** A resource of the type `t`, which keeps addresses short. */
export const declare = (name, ...lines) => `resource "t" "${name}" {\n${lines.join('\n')}\n}\n`;

export const CREATE_FIRST = 'lifecycle { create_before_destroy = true }';

/**
 * The run of a plan. `changes` has, by address, an action or the fields of a change. What the state has stored for the
 * object is among them, as `dependencies` and `createBeforeDestroy`.
 */
export function runFor(source, changes, settings = {}) {
  const rows = Object.entries(changes).map(([address, change]) => ({
    address,
    ...(typeof change === 'string' ? { action: change } : change),
  }));
  const objects = rows
    .filter(({ action }) => action !== 'create' && action !== 'read')
    .map((row) => ({ provider: PROVIDER, dependencies: [], ...row }));
  const outline = { unknotPlan: 1, form: 'file', mode: 'normal', targets: [], changes: rows, objects, ...settings };
  return runOf(outline, wiringOfSource(buildConfiguration(filesOf(source))));
}

/** The actions on each cycle of an apply graph. */
export function cyclesIn({ graph, actions }) {
  return knotsOfSeveral(graph).map((nodes) =>
    nodes
      .map(({ id }) => id)
      .filter((id) => actions.has(id))
      .sort(),
  );
}
