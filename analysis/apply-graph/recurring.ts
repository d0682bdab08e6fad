// The changes that every plan has anew, so that each run which takes them in makes them again.
import {
  addToGroup,
  functionNameOf,
  nestedBlockType,
  strongComponents,
  visitExpressions,
  type Attribute,
  type Block,
  type Declared,
  type Edge,
  type GraphNode,
} from '../../parser/index.js';
import type { PlannedAction } from '../../parser/plan/index.js';
import { isIgnored } from '../predict/index.js';
import { effectOn, VOLATILE_FUNCTIONS } from './causes/index.js';
import { isConfigured, isPending, type ApplyRun, type PlannedInstance } from './run.js';
import { blockOf, isResource, type Use, type Wiring } from './wiring.js';

/** A walk over the plan graph, in which a node comes after what it needs. */
interface Walk {
  readonly wiring: Wiring;
  /** The locals, variables and outputs that differ in each run. */
  readonly values: Set<GraphNode>;
  /** By resource. */
  readonly recurring: Map<string, PlannedInstance[]>;
}

function callsVolatile(attribute: Attribute | undefined): boolean {
  const names: string[] = [];
  if (attribute)
    visitExpressions(attribute.value, (part) => {
      if (part.kind === 'call') names.push(functionNameOf(part));
    });
  return names.some((name) => VOLATILE_FUNCTIONS.has(name));
}

/** The arguments and nested blocks that hold such a call. */
function partsThatCall({ attributes, blocks }: Block): string[] {
  return [
    ...[...attributes.values()].filter(callsVolatile).map(({ name }) => name),
    ...blocks.filter((nested) => partsThatCall(nested).length).map(nestedBlockType),
  ];
}

function definitionOf({ scope, declaration }: Declared): Attribute | undefined {
  if (declaration.kind === 'variable') return scope.caller?.call.block.attributes.get(declaration.name);
  return declaration.value;
}

function differsEachRun(instance: PlannedInstance, use: Use): boolean {
  if (instance.recursAs === 'update' && use.attribute === 'id') return false;
  const effect = effectOn(instance, use.attribute);
  return effect === 'unknown' || effect === 'differs';
}

/** The uses along an edge that bring something new in each run. */
function volatileUses({ wiring, values, recurring }: Walk, edge: Edge): Use[] {
  const instances = recurring.get(edge.to.id) ?? [];
  if (!values.has(edge.to) && !instances.length) return [];
  return wiring.usesOf(edge).filter((use) => {
    if (use.role === 'depends_on') return false;
    return values.has(edge.to) || use.role === 'trigger' || instances.some((each) => differsEachRun(each, use));
  });
}

function isVolatileValue(walk: Walk, node: GraphNode): boolean {
  // A module as a whole stands for its outputs.
  if (node.role === 'close') return node.needs.some(({ to }) => to.kind === 'output' && walk.values.has(to));
  const declared = walk.wiring.configuration?.declared[node.index];
  if (declared && callsVolatile(definitionOf(declared))) return true;
  return node.needs.some((edge) => volatileUses(walk, edge).length);
}

/** What the volatile arguments do to an instance. A new object does not show that, so it is taken to be replaced. */
function actionFrom(instance: PlannedInstance, block: Block, volatile: readonly string[]): PlannedAction | undefined {
  const { action, forcedBy = [], differs = [], unknown = [] } = instance;
  if (volatile.some((name) => forcedBy.includes(name))) return 'delete-create';
  const changing = volatile.filter((name) => differs.includes(name) || unknown.includes(name));
  if (action === 'update') return changing.length ? 'update' : undefined;
  if (action === 'create') return volatile.every((name) => isIgnored(block, name)) ? undefined : 'delete-create';
  return changing.every((name) => isIgnored(block, name)) ? undefined : 'update';
}

function recurrenceOf(
  walk: Walk,
  node: GraphNode,
  block: Block,
): (instance: PlannedInstance) => PlannedAction | undefined {
  const uses = node.needs.flatMap((edge) => volatileUses(walk, edge));
  const volatile = [...partsThatCall(block), ...uses.flatMap(({ argument }) => argument ?? [])];
  if (node.kind === 'data') {
    const isDeferred = volatile.length > 0 || node.needs.some(({ to }) => walk.recurring.has(to.id));
    return () => (isDeferred ? 'read' : undefined);
  }
  if (uses.some(({ role }) => role === 'trigger')) return () => 'delete-create';
  const given = volatile.filter((name) => name !== 'lifecycle' && name !== 'provisioner' && name !== 'connection');
  // Any argument may have its value by way of `each.value`.
  return (instance) =>
    actionFrom(instance, block, given.includes('for_each') ? [...given, ...(instance.forcedBy ?? [])] : given);
}

/** The run, with `recursAs` on each instance that follows from `timestamp()` or its like. That needs the source. */
export function withRecurring(run: ApplyRun): ApplyRun {
  const { wiring, instances } = run;
  const changed = new Map<string, PlannedInstance[]>();
  for (const instance of instances)
    if (isPending(instance) && isConfigured(instance)) addToGroup(changed, instance.resource, instance);

  const walk: Walk = { wiring, values: new Set(), recurring: new Map() };
  const marked = new Map<PlannedInstance, PlannedInstance>();
  for (const node of strongComponents(wiring.graph.nodes).flat()) {
    if (!isResource(node) && isVolatileValue(walk, node)) walk.values.add(node);
    const block = changed.has(node.id) ? blockOf(wiring, node) : undefined;
    if (!block) continue;
    const recurrence = recurrenceOf(walk, node, block);
    for (const instance of changed.get(node.id) ?? []) {
      const recurring = { ...instance, recursAs: recurrence(instance) };
      if (!recurring.recursAs) continue;
      marked.set(instance, recurring);
      addToGroup(walk.recurring, node.id, recurring);
    }
  }
  return { ...run, instances: instances.map((instance) => marked.get(instance) ?? instance) };
}
