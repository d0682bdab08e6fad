import { hasType, isGroupVertex, withoutInstanceKeys, type GraphNode } from '../../parser/index.js';
import type { ApplyGraph } from '../apply-graph/index.js';
import { hasInstances, type Analysis, type ChangeReport, type Summary } from '../diagnosis/index.js';
import type { ViewNode } from './view.js';

export type Tone = 'good' | 'caution' | 'bad' | 'accent' | 'plain';

/** How a state is drawn. Its note and its border say it too, so that colour is never alone. */
export interface StateLook {
  /** Beside the node's name. */
  readonly note: string;
  /** In the legend, and after a number in a folded group. */
  readonly meaning: string;
  readonly tone: Tone;
  readonly border: 'solid' | 'dashed' | 'dotted';
  /** Whether a folded group counts it among what is wrong inside. */
  readonly isNotable: boolean;
}

function look(note: string, meaning: string, tone: Tone, border: StateLook['border'], isNotable = true): StateLook {
  return { note, meaning, tone, border, isNotable };
}

/** Gravest first. */
export const STATES = {
  destroy: look('− destroy', 'destroyed', 'bad', 'dashed'),
  replace: look('± replace', 'replaced', 'bad', 'solid'),
  changes: look('changes', 'changed, maybe replaced', 'caution', 'solid'),
  update: look('~ update', 'updated in place', 'caution', 'solid'),
  create: look('+ create', 'created', 'good', 'solid'),
  'read-apply': look('at apply', 'read at apply', 'caution', 'dashed'),
  'may-change': look('may change', 'may change', 'caution', 'dotted'),
  forget: look('forget', 'dropped from state', 'plain', 'dashed'),
  moved: look('→ moved', 'moved', 'accent', 'solid'),
  'moved-out': look('→ leaves', 'moved to another root', 'accent', 'dashed'),
  'read-unknown': look('unknown', 'read time unknown', 'plain', 'dotted', false),
  'read-plan': look('at plan', 'read at plan', 'good', 'solid', false),
  ignored: look('ignores it', 'stopped by ignore_changes', 'good', 'solid', false),
  waits: look('waits', 'only waits', 'plain', 'solid', false),
  'no-instances': look('no instances', 'no instances', 'plain', 'dotted', false),
  unchanged: look('unchanged', 'unchanged', 'plain', 'solid', false),
};

export type NodeState = keyof typeof STATES;

const EFFECT_STATES = {
  replaced: 'replace',
  'goes-with-container': 'destroy',
  changed: 'changes',
  'may-change': 'may-change',
  deferred: 'read-apply',
  ignored: 'ignored',
  waits: 'waits',
} as const;

export type StateOf = (node: GraphNode) => NodeState | undefined;

export type Facts = Pick<Summary, 'about' | 'dataSources' | 'impact' | 'findings' | 'changes' | 'timeline'>;

const OPERATION_STATES = {
  create: 'create',
  update: 'update',
  read: 'read-apply',
  destroy: 'destroy',
  'destroy-old': 'destroy',
  forget: 'forget',
  check: 'unchanged',
} as const;

/** A resource's `(expand)` stands for it only where none of its instances has an action. */
function statesInPlan({ actions }: ApplyGraph): StateOf {
  const acted = new Set([...actions.values()].map(({ instance }) => `${instance.resource} (expand)`));
  return (node) => {
    const action = actions.get(node.id);
    if (action)
      return action.does === 'create' && action.instance.action !== 'create'
        ? 'replace'
        : OPERATION_STATES[action.does];
    return node.role === 'expand' && hasType(node.kind) && !acted.has(node.id) && !isGroupVertex(node)
      ? 'unchanged'
      : undefined;
  };
}

const STATES_BY_ACTION: Readonly<Record<string, NodeState>> = {
  create: 'create',
  update: 'update',
  delete: 'destroy',
  forget: 'forget',
};

/** A printed plan is drawn on the source's graph, where a resource has the gravest state of its instances. */
function statesInText(changes: readonly ChangeReport[]): Map<string, NodeState> {
  const gravestFirst = Object.keys(STATES);
  const states = new Map<string, NodeState>();
  for (const { address, actions } of changes) {
    const id = withoutInstanceKeys(address);
    const state = actions.length > 1 ? 'replace' : STATES_BY_ACTION[actions[0] ?? ''];
    const before = states.get(id);
    if (state && (!before || gravestFirst.indexOf(state) < gravestFirst.indexOf(before))) states.set(id, state);
  }
  return states;
}

/** In a plan, a replacement has two vertices. This tells the one that destroys. */
export function secondHalvesIn({ subject }: Analysis): (node: GraphNode) => boolean {
  const actions = subject.applied?.graph.actions;
  const created = new Set(
    [...(actions?.values() ?? [])].flatMap(({ does, instance }) => (does === 'create' ? instance : [])),
  );
  return ({ id }) => {
    const action = actions?.get(id);
    return !!action && OPERATION_STATES[action.does] === 'destroy' && created.has(action.instance);
  };
}

/** What happens to each node in the scenario: when it is read, or how it changes. */
export function statesOf(analysis: Analysis, { about, dataSources, impact, changes = [], timeline }: Facts): StateOf {
  const { applied } = analysis.subject;
  if (applied) return statesInPlan(applied.graph);
  const states = new Map<string, NodeState>();
  for (const { id, read } of about.hasReadTimes ? dataSources : []) states.set(id, `read-${read}`);
  // After a run that failed, what was planned is not what happened.
  const isAsPlanned = !impact && !timeline?.steps.some(({ outcome }) => outcome !== 'done');
  for (const [id, state] of statesInText(isAsPlanned ? changes : [])) states.set(id, state);
  for (const { id, effect, inPlace } of impact?.effects ?? [])
    if (effect !== 'waits' || !states.has(id))
      states.set(withoutInstanceKeys(id), inPlace ? 'update' : EFFECT_STATES[effect]);
  return (node) => {
    if (node.role === 'destroy' || node.role === 'deposed') return 'destroy';
    return hasInstances(analysis, node) ? states.get(node.id) : 'no-instances';
  };
}

/** A box's colour and border. Being on a cycle outranks the rest, except in a plan, where the action is what is read. */
export function lookOf({
  state,
  mark,
  onCycle,
  missing,
}: Pick<ViewNode, 'state' | 'mark' | 'onCycle' | 'missing'>): Pick<StateLook, 'tone' | 'border'> {
  if (mark) return mark === 'added' ? { tone: 'good', border: 'solid' } : { tone: 'bad', border: 'dashed' };
  if (state)
    return onCycle && (state.startsWith('read') || state === 'no-instances')
      ? { ...STATES[state], tone: 'bad' }
      : STATES[state];
  return { tone: onCycle ? 'bad' : 'plain', border: missing ? 'dashed' : 'solid' };
}
