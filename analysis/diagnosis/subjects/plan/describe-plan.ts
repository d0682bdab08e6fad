import { addToGroup, withoutInstanceKeys, type Span } from '../../../../parser/index.js';
import type { PlannedAction, PlanOutline } from '../../../../parser/plan/index.js';
import {
  actionId,
  isPending,
  isReplaced,
  originsOf,
  type ApplyGraph,
  type ChangeOrigin,
  type PlannedInstance,
  type Wiring,
} from '../../../apply-graph/index.js';
import { counted, listed } from '../../../editing/index.js';
import type { Hop } from '../../../evaluate/index.js';
import type { Analysis, SubjectSummary } from '../../analysis.js';
import { describeChain, placeOf } from '../../places.js';
import type { ChangeReport, DataSourceReport, FirstCauseReport } from '../../report.js';

/** A longer chain leaves out its middle. */
const MOST_CHANGES_IN_CHAIN = 12;

const REASONS: Readonly<Record<string, string>> = {
  replace_because_tainted: 'it is tainted: creating it failed, or `terraform taint` marked it',
  replace_by_request: '`-replace` asks for it',
  replace_by_triggers: 'something in its `replace_triggered_by` changes',
  delete_because_no_resource_config: 'its block is gone from the configuration',
  delete_because_wrong_repetition: 'its key does not fit the block’s `count` or `for_each`',
  delete_because_count_index: 'its index is past the `count`',
  delete_because_each_key: 'its key is no longer in `for_each`',
  delete_because_no_module: 'its module instance is gone from the configuration',
  delete_because_no_move_target: 'it was moved to an address that has no block',
  read_because_config_unknown: 'an argument is not known until apply',
  read_because_dependency_pending: 'something that it depends on has changes pending',
  read_because_check_nested: 'it stands in a `check` block',
};

const VERBS: Readonly<Record<PlannedAction, string>> = {
  'no-op': 'Unchanged',
  create: 'Created',
  read: 'Read during apply',
  update: 'Updated in place',
  delete: 'Destroyed',
  'delete-create': 'Replaced',
  'create-delete': 'Replaced, new before old',
  forget: 'Forgotten, and not destroyed',
  'create-forget': 'Created anew, and the old object forgotten',
};

function whyOf({
  reason = '',
  forcedBy,
  differs = [],
  unknown = [],
  deposed,
  action,
}: PlannedInstance): string | undefined {
  if (deposed) return 'it is the old object of a replacement that did not finish';
  if (reason in REASONS) return REASONS[reason];
  if (forcedBy) {
    const isUnknown = forcedBy.every((name) => unknown.includes(name));
    return `${listed(forcedBy)} ${isUnknown ? 'will be known only after apply' : 'will change'}, and cannot be updated in place`;
  }
  return action === 'update' && differs.length ? `${listed(differs)} will change` : undefined;
}

function explain(instance: PlannedInstance, origin: ChangeOrigin | undefined): string {
  const why = whyOf(instance);
  const cause = origin?.cause ? ` That follows from \`${origin.cause.address}\`.` : '';
  return `${VERBS[instance.action]}${why ? `, because ${why}` : ''}.${cause}`;
}

function nodeOf(instance: PlannedInstance): string {
  if (instance.action === 'forget') return actionId(instance, 'forget');
  return instance.action === 'delete'
    ? actionId(instance, instance.deposed ? 'destroy-old' : 'destroy')
    : instance.address;
}

function chainOf(
  instance: PlannedInstance,
  span: Span | undefined,
  origins: ReadonlyMap<PlannedInstance, ChangeOrigin>,
): Hop[] {
  const chain: Hop[] = [{ node: nodeOf(instance), span }];
  let origin = origins.get(instance);
  for (let changes = 0; origin?.cause; origin = origins.get(origin.cause), changes++) {
    if (changes === MOST_CHANGES_IN_CHAIN)
      return [...chain, { node: origin.first.address, span: undefined, skipped: origin.depth - 1 }];
    chain.push(...origin.through, { node: origin.cause.address, span: origin.span });
  }
  return chain;
}

function firstCausesOf(
  instances: readonly PlannedInstance[],
  origins: ReadonlyMap<PlannedInstance, ChangeOrigin>,
): FirstCauseReport[] {
  const effects = new Map<PlannedInstance, PlannedInstance[]>();
  for (const instance of instances) addToGroup(effects, origins.get(instance)?.first ?? instance, instance);
  const reports = [...effects].map(([first, all]) => ({
    node: nodeOf(first),
    explanation: explain(first, undefined),
    replacements: all.filter(isReplaced).length,
    effects: all.filter((each) => each !== first).map(nodeOf),
  }));
  return reports
    .filter(({ replacements, effects: { length } }) => replacements || length)
    .sort((a, b) => b.replacements - a.replacements || b.effects.length - a.effects.length);
}

function headlineOf(pending: readonly PlannedInstance[], causes: readonly FirstCauseReport[]): string {
  const replaced = pending.filter(isReplaced).length;
  const firsts = causes.filter(({ replacements }) => replacements).length;
  if (!pending.length) return 'The plan changes nothing';
  if (!replaced) return `${counted(pending.length, 'change')}, and nothing is replaced`;
  return `${counted(firsts, 'change')} ${firsts === 1 ? 'causes' : 'cause'} ${counted(replaced, 'replacement')}`;
}

function readsOf(
  analysis: Analysis,
  { graph }: Wiring,
  outline: PlanOutline,
  changes: readonly ChangeReport[],
): DataSourceReport[] {
  const deferred = new Map(
    changes
      .filter(({ actions }) => actions[0] === 'read')
      .map((change) => [withoutInstanceKeys(change.address), change]),
  );
  const read = new Set(outline.objects.map(({ address }) => withoutInstanceKeys(address)));
  return graph.nodes
    .filter(({ kind, id }) => kind === 'data' && (deferred.has(id) || read.has(id)))
    .map(({ id, span }) => {
      const change = deferred.get(id);
      const reason = READ_REASONS.find((each) => change?.reason === `read_because_${each}`);
      return {
        id,
        read: change ? 'apply' : 'plan',
        reason,
        because: change?.because ?? [],
        hasInstances: true,
        explanation: `The plan says so. ${change?.explanation ?? 'It was read while the plan was made.'}`,
        chain: change?.chain ?? [],
        knownAfterApply: [],
        location: placeOf(analysis, span),
      };
    });
}

const READ_REASONS = ['config_unknown', 'dependency_pending', 'check_nested'] as const;

export function describePlan(analysis: Analysis, outline: PlanOutline, { run }: ApplyGraph): SubjectSummary {
  const origins = originsOf(run);
  const pending = run.instances.filter(isPending);
  const changes = pending.map((instance): ChangeReport => {
    const { address, deposed, action, reason, forcedBy = [], resource } = instance;
    const chain = describeChain(analysis, chainOf(instance, run.wiring.graph.byId.get(resource)?.span, origins));
    const explanation = explain(instance, origins.get(instance));
    return {
      address,
      deposed,
      actions: action.split('-'),
      reason,
      forcedBy,
      explanation,
      because: chain.map(({ node }) => node),
      chain,
      candidates: [],
      arguments: [],
    };
  });
  const firstCauses = firstCausesOf(pending, origins);
  return {
    about: {
      caption: `In a plan of ${counted(changes.length, 'change')}.`,
      place: 'in the plan',
      hasReadTimes: true,
      areWarningsUrgent: true,
    },
    changes,
    plan: { headline: headlineOf(pending, firstCauses), isDestroy: run.isDestroy, firstCauses },
    dataSources: readsOf(analysis, run.wiring, outline, changes),
  };
}
