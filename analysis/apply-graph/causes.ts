import {
  addToGroup,
  parseAddress,
  printAddress,
  printKey,
  remembered,
  strongComponents,
  type Edge,
  type GraphNode,
  type Span,
} from '../../parser/index.js';
import type { Hop } from '../evaluate/index.js';
import { isConfigured, isPending, type ApplyRun, type PlannedInstance } from './run.js';
import { isResource, type Use } from './wiring.js';

/** One link of a chain of causes, which ends at a change. */
interface Lead {
  readonly edge: Edge;
  readonly use: Use;
  /** Where the value comes from, if `edge` ends at a local, a variable or an output. */
  readonly next: Lead | undefined;
}

/** How a change came about. */
export interface ChangeOrigin {
  /** The values between this change and the one that causes it. */
  readonly through: readonly Hop[];
  readonly cause: PlannedInstance | undefined;
  /** The reference that names `cause`. */
  readonly span: Span | undefined;
  readonly first: PlannedInstance;
  /** How many changes lie between this one and `first`, that one included. */
  readonly depth: number;
}

/** What passes a change on: a value that is not known yet, one that differs, or merely that something is pending. */
type Effect = 'unknown' | 'differs' | 'pending';

const MOST_VALUES_SHOWN = 20;

function passesOn(instance: PlannedInstance, effect: Effect, { attribute }: Use): boolean {
  if (effect === 'pending') return true;
  if (effect === 'differs' && instance.action === 'create') return true;
  const names = instance[effect];
  return attribute === undefined ? names !== undefined : !!names?.includes(attribute);
}

/** The effects that may explain a change, likeliest first, each with the uses that could carry it. */
function suspectsOf({
  reason,
  action,
  forcedBy,
  unknown = [],
  differs = [],
}: PlannedInstance): [Effect, (use: Use) => boolean][] {
  if (reason === 'replace_by_triggers') return [['pending', ({ role }) => role === 'trigger']];
  if (reason === 'read_because_dependency_pending') return [['pending', () => true]];
  if (
    action === 'create' ||
    (reason && !['replace_because_cannot_update', 'read_because_config_unknown'].includes(reason))
  )
    return [];
  const among =
    (names: readonly string[]) =>
    ({ argument = '' }: Use): boolean =>
      names.includes(argument) && (forcedBy?.includes(argument) ?? true);
  const isRepetition = ({ argument }: Use): boolean =>
    argument === 'for_each' && (forcedBy ?? unknown).some((name) => unknown.includes(name));
  return [
    ['unknown', among(unknown)],
    ['unknown', isRepetition],
    ['differs', among([...differs, ...unknown])],
  ];
}

/** For each change that is planned for a configured instance, the change that causes it. */
export function originsOf({ wiring, instances }: ApplyRun): Map<PlannedInstance, ChangeOrigin> {
  const changed = new Map<string, PlannedInstance[]>();
  const byAddress = new Map<string, PlannedInstance>();
  for (const instance of instances.filter((each) => isPending(each) && isConfigured(each))) {
    addToGroup(changed, instance.resource, instance);
    byAddress.set(instance.address, instance);
  }
  const origins = new Map<PlannedInstance, ChangeOrigin>();
  const leads = {
    unknown: new Map<GraphNode, Lead>(),
    differs: new Map<GraphNode, Lead>(),
    pending: new Map<GraphNode, Lead>(),
  };
  const settled = new Set<GraphNode>();
  const passers = new Map<string, PlannedInstance | undefined>();
  const firstPasser = ({ id }: GraphNode, effect: Effect, use: Use): PlannedInstance | undefined =>
    remembered(passers, `${id} ${effect} ${use.attribute ?? ''} ${printKey(use.key)}`, () =>
      changed
        .get(id)
        ?.find(
          (each) =>
            (use.key === undefined || String(each.parsed.key) === String(use.key)) && passesOn(each, effect, use),
        ),
    );

  const findLead = (node: GraphNode, effect: Effect, carries: (use: Use) => boolean): Lead | undefined => {
    for (const edge of node.needs) {
      if (!settled.has(edge.to) || edge.kind === 'provider') continue;
      // A module as a whole stands for its outputs, and waits for all that it holds.
      const isPart = node.role === 'close' && (effect === 'pending' || edge.to.kind === 'output');
      const isCallsWait = effect === 'pending' && edge.to.role === 'expand';
      const uses: readonly Use[] = isPart || isCallsWait ? [{ role: 'structure' }] : wiring.usesOf(edge);
      for (const use of uses.filter(carries)) {
        if (use.role === 'depends_on' && effect !== 'pending') continue;
        const next = leads[effect].get(edge.to);
        if (next ?? firstPasser(edge.to, effect, use)) return { edge, use, next };
      }
    }
    return undefined;
  };

  /** Of a resource's instances, the one with the same keys is the likeliest to be meant. */
  const causeOf = (instance: PlannedInstance, effect: Effect, { edge, use }: Lead): PlannedInstance | undefined => {
    const target = parseAddress(edge.to.id);
    const own = instance.parsed;
    const module = target.module.map((step, i) => (own.module[i]?.name === step.name ? own.module[i] : step));
    const near = [use.key ?? own.key, undefined].map((key) => byAddress.get(printAddress({ ...target, module, key })));
    return near.find((each) => each && passesOn(each, effect, use)) ?? firstPasser(edge.to, effect, use);
  };

  const originOf = (node: GraphNode, instance: PlannedInstance): ChangeOrigin => {
    for (const [effect, carries] of suspectsOf(instance)) {
      let lead = findLead(node, effect, carries);
      const through: Hop[] = [];
      for (; lead?.next; lead = lead.next)
        if (through.length < MOST_VALUES_SHOWN) through.push({ node: lead.edge.to.id, span: lead.use.span });
      const cause = lead && causeOf(instance, effect, lead);
      const earlier = cause && origins.get(cause);
      if (earlier) return { through, cause, span: lead?.use.span, first: earlier.first, depth: earlier.depth + 1 };
    }
    return { through: [], cause: undefined, span: undefined, first: instance, depth: 0 };
  };

  for (const node of strongComponents(wiring.graph.nodes).flat()) {
    for (const instance of changed.get(node.id) ?? []) origins.set(instance, originOf(node, instance));
    for (const effect of isResource(node) ? [] : (['unknown', 'differs', 'pending'] as const)) {
      const lead = findLead(node, effect, () => true);
      if (lead) leads[effect].set(node, lead);
    }
    settled.add(node);
  }
  return origins;
}
