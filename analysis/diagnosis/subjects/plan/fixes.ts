import { distinct, isJsonPath, reachable } from '../../../../parser/index.js';
import type { PlanOutline } from '../../../../parser/plan/index.js';
import { blockOf, buildApplyGraph, withFlag, type ApplyGraph, type WayOut } from '../../../apply-graph/index.js';
import { findCycles, isThroughChecks, type Cycle } from '../../../cycles/index.js';
import {
  addAttribute,
  blockText,
  createEditBuilder,
  finishEdits,
  lifecycleOf,
  listed,
} from '../../../editing/index.js';
import { adviceFix, fixId, type Fix } from '../../../refactors/index.js';
import { inStages } from './in-stages.js';

const MOST_FLAGS_TRIED = 6;

/** Giving a dependency the flag too makes both ends of the loop agree on the order. */
function alignLifecycle(whole: ApplyGraph, others: readonly Cycle[], resource: string): Fix | undefined {
  const { wiring, instances } = whole.run;
  const node = wiring.graph.byId.get(resource);
  const declared = node && wiring.configuration?.declared[node.index];
  if (!declared || !wiring.configuration || declared.scope.downloaded || declared.declaration.overridden)
    return undefined;
  const { block } = declared.declaration;
  const lifecycle = lifecycleOf(block);
  if (isJsonPath(block.file) || lifecycle?.attributes.has('create_before_destroy')) return undefined;

  // Every call of the module gets the edit.
  const edited = wiring.graph.nodes.filter((other) => blockOf(wiring, other) === block);
  const flagged = new Set([...reachable(edited, 'needs')].map(({ id }) => id));
  const run = {
    ...whole.run,
    instances: instances.map((each) => (flagged.has(each.resource) ? withFlag(each, true) : each)),
  };
  const knotted = new Set(others.flatMap(({ members }) => members));
  if (findCycles(buildApplyGraph(run).graph).some(({ members }) => !members.some((id) => knotted.has(id))))
    return undefined;

  const builder = createEditBuilder(wiring.configuration.files);
  const flag = 'create_before_destroy = true';
  addAttribute(builder, lifecycle ?? block, lifecycle ? flag : blockText('lifecycle', [flag]));
  const turned = new Set(
    instances
      .filter((each) => each.action === 'delete-create' && flagged.has(each.resource))
      .map((each) => each.resource),
  );
  return {
    id: fixId('align-lifecycle', resource),
    kind: 'align-lifecycle',
    safety: 'safe',
    title: `Make \`${resource}\` \`create_before_destroy\``,
    summary: 'Its replacement then follows the same order as the rest of the loop, in this apply and in later ones.',
    costs: [
      `The old and the new object of ${listed([...turned])} exist at once, so a name that must be unique has to differ between them.`,
    ],
    migration: undefined,
    resolves: true,
    edits: finishEdits(builder),
    cut: [],
  };
}

function outcomeOf({ isOverBudget, isBeyondSimulation }: WayOut): string {
  if (isBeyondSimulation) return 'Unknot cannot foresee targeted runs of a plan with an unknown change.';
  return isOverBudget
    ? 'The search for targeted runs reached its budget.'
    : 'Every sequence of targeted runs that was tried has a cycle too.';
}

function adviceWithoutRuns(wayOut: WayOut, cycle: Cycle): Pick<Fix, 'title' | 'summary'> {
  if (isThroughChecks(cycle))
    return {
      title: 'Let no resource wait for the `check` block',
      summary:
        'Every run reads the data source of a `check` block after all resources, so `-target` does not help. Depend on what is meant, and not on the whole module, or move the `check` block to the root. `unknot fix` on the folder of the source gives a patch.',
    };
  return {
    title: 'No way out was found',
    summary: `${outcomeOf(wayOut)} Divide the change in the source: apply the removals and the changes to \`lifecycle\` in one commit, and the replacements in the next.`,
  };
}

/** The runs get past every cycle of the plan at once, so each cycle has the same. */
export function planFixes(
  outline: PlanOutline,
  whole: ApplyGraph,
  wayOut: WayOut,
  all: readonly Cycle[],
  cycle: Cycle,
): Fix[] {
  const others = all.filter(({ members }) => members[0] !== cycle.members[0]);
  const destroyedFirst = cycle.members.flatMap((id) => {
    const instance = whole.actions.get(id)?.instance;
    return instance?.action === 'delete-create' ? [instance.resource] : [];
  });
  const staged = inStages(outline, wayOut);
  const fixes = staged ? [staged] : [];
  for (const resource of distinct(destroyedFirst).slice(0, MOST_FLAGS_TRIED)) {
    const lasting = alignLifecycle(whole, others, resource);
    if (lasting) return [...fixes, lasting];
  }
  return fixes.length ? fixes : [adviceFix(cycle.members[0] ?? '', adviceWithoutRuns(wayOut, cycle))];
}
