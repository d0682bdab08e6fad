import { isJsonPath, reachable } from '../../../../parser/index.js';
import {
  blockOf,
  buildApplyGraph,
  isReplaced,
  withFlag,
  type ApplyGraph,
  type PlannedInstance,
  type WayOut,
} from '../../../apply-graph/index.js';
import { findCycles, type Cycle } from '../../../cycles/index.js';
import {
  addAttribute,
  blockText,
  createEditBuilder,
  finishEdits,
  lifecycleOf,
  listed,
} from '../../../editing/index.js';
import { fixId, type Fix, type TerraformRun } from '../../../refactors/index.js';

const MOST_FLAGS_TRIED = 6;

/** A request to replace holds for one run only, and a trigger only in the run that changes what it watches. */
function replacementsIn({ actions }: ApplyGraph, isFirst: boolean): string[] {
  const mustBeAskedFor = ({ reason }: PlannedInstance): boolean =>
    reason === 'replace_by_request' || (reason === 'replace_by_triggers' && !isFirst);
  return [...actions.values()]
    .filter(({ does, instance }) => does === 'create' && mustBeAskedFor(instance))
    .map(({ instance }) => instance.address);
}

function commandOf(stage: ApplyGraph, i: number): TerraformRun {
  const { isDestroy, targets } = stage.run;
  const replaced = replacementsIn(stage, i === 0).map((address) => `-replace=${address}`);
  return {
    args: ['apply', ...(isDestroy ? ['-destroy'] : []), ...targets.map((target) => `-target=${target}`), ...replaced],
  };
}

function costsOf(whole: ApplyGraph, runs: readonly ApplyGraph[]): string[] {
  const planned = new Map(whole.run.instances.filter(isReplaced).map(({ address, action }) => [address, action]));
  const [interrupted, absent] = [new Set<string>(), new Set<string>()];
  for (const { actions } of runs.slice(0, -1)) {
    for (const {
      does,
      instance: { address },
    } of actions.values()) {
      if (does !== 'destroy' || !planned.has(address)) continue;
      if (!actions.has(address)) absent.add(address);
      else if (planned.get(address) === 'create-delete') interrupted.add(address);
    }
  }
  return [
    ...(absent.size
      ? [`Downtime: ${listed([...absent])} will be gone until a later run creates the replacement.`]
      : []),
    ...(interrupted.size
      ? [
          `Downtime: ${listed([...interrupted])} will be destroyed first, since \`create_before_destroy\` is inherited only from what the same run plans.`,
        ]
      : []),
    'Between the runs the stack is half changed. Give each run the variables that the plan had, and read its plan before you approve it.',
  ];
}

function inStages(whole: ApplyGraph, runs: readonly ApplyGraph[]): Fix {
  const removes = runs[0]?.run.isDestroy ? 'Destroying' : 'Applying';
  return {
    id: fixId('apply-in-stages', 'plan'),
    kind: 'apply-in-stages',
    safety: 'manual',
    title: `Apply in ${runs.length} runs`,
    summary: `${removes} ${listed(runs[0]?.run.targets ?? [])} first takes the old order out of the state. No run has a cycle, and none destroys anything that the plan keeps.`,
    costs: costsOf(whole, runs),
    migration: undefined,
    resolves: true,
    edits: [],
    cut: [],
    runs: runs.map(commandOf),
  };
}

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

function noWayOut({ isOverBudget }: WayOut, cycle: Cycle): Fix {
  const outcome = isOverBudget
    ? 'The search for targeted runs reached its budget.'
    : 'Every sequence of targeted runs that was tried has a cycle too.';
  return {
    id: fixId('manual', cycle.members[0] ?? ''),
    kind: 'manual',
    safety: 'manual',
    title: 'No way out was found',
    summary: `${outcome} Divide the change in the source: apply the removals and the changes to \`lifecycle\` in one commit, and the replacements in the next.`,
    costs: [],
    migration: undefined,
    resolves: false,
    edits: [],
    cut: [],
  };
}

/** The runs get past every cycle of the plan at once, so each cycle has the same. */
export function planFixes(whole: ApplyGraph, wayOut: WayOut, all: readonly Cycle[], cycle: Cycle): Fix[] {
  const others = all.filter(({ members }) => members[0] !== cycle.members[0]);
  const destroyedFirst = cycle.members.flatMap((id) => {
    const instance = whole.actions.get(id)?.instance;
    return instance?.action === 'delete-create' ? [instance.resource] : [];
  });
  const fixes = wayOut.runs ? [inStages(whole, wayOut.runs)] : [];
  for (const resource of [...new Set(destroyedFirst)].slice(0, MOST_FLAGS_TRIED)) {
    const lasting = alignLifecycle(whole, others, resource);
    if (lasting) return [...fixes, lasting];
  }
  return fixes.length ? fixes : [noWayOut(wayOut, cycle)];
}
