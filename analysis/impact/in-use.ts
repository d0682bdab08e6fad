// Replaced objects that are destroyed first, while something that stays still uses them.
import { addToGroup, headerSpan, reachable, type Declaration, type GraphNode, type Span } from '../../parser/index.js';
import { doubtOf, fieldsOf, itemsOf, stringOf, type Cause, type Doubt, type Value } from '../evaluate/index.js';
import { HELD_TYPES, MAY_HOLD, uniqueNameOf, type HeldType } from '../knowledge/index.js';
import { argumentsOf, changeOf, isIgnored, type Instance, type Run } from '../predict/index.js';
import { createdFirst } from './lifecycle.js';
import {
  isReplaced,
  isSurelyReplaced,
  replacedOfTypes,
  resourcesWhere,
  shareProvider,
  type Resource,
} from './replaced.js';
import { spellingAt, spellingOf } from './spelling.js';

export interface Use {
  readonly user: GraphNode;
  readonly argument: string;
  readonly span: Span | undefined;
  /** Unset where the argument may not be used, or the provider may replace the user for another one. */
  readonly isSure: boolean;
  /** `name` where no reference leads to the object, and `ignored` where the user would not take a new one. */
  readonly tie: 'reference' | 'name' | 'ignored';
}

export interface InUse {
  readonly node: GraphNode;
  /** Unset where its replacement is only likely. */
  readonly isSure: boolean;
  readonly refusal: string;
  readonly uses: readonly Use[];
}

/** The replaced objects of one row. */
interface Held {
  readonly byId: ReadonlyMap<string, GraphNode>;
  readonly byName: ReadonlyMap<string | undefined, readonly GraphNode[]>;
}

/** A value keeps only its worst doubt, so each member is asked. */
function doubtsIn(value: Value): Doubt[] {
  const doubt = doubtOf(value);
  if (!doubt) return [];
  if (value.kind === 'list') return itemsOf(value).flatMap(doubtsIn);
  if (value.kind === 'mapping') return [...fieldsOf(value).values()].flatMap(doubtsIn);
  return [doubt, ...(value.kind === 'sampled' ? doubtsIn(value.sample) : [])];
}

/** The id of the replaced resource that a value is an attribute of. */
function ownerOf(cause: Cause): string | undefined {
  if (cause.kind === 'qualified' || cause.kind === 'whole-of-try') return ownerOf(cause.of);
  if (cause.kind === 'chosen' || cause.kind === 'changes') return cause.action === 'replace' ? cause.id : undefined;
  return cause.kind === 'up-to-provider' || cause.kind === 'no-schema' ? cause.id : undefined;
}

function namesIn(run: Run, instance: Instance, argument: string, value: Value): (string | undefined)[] {
  const written = instance.declaration.block.attributes.get(argument)?.value;
  if (!written) return [];
  if (written.kind === 'tuple') return written.items.map((item) => spellingOf(run, instance, item));
  return value.kind === 'list' ? value.items.map(stringOf) : [spellingOf(run, instance, written)];
}

/** The objects that an argument holds, each with whether it surely does. */
function heldIn(run: Run, held: Held, user: Resource, [argument, value]: [string, Value]): Map<GraphNode, boolean> {
  const found = new Map<GraphNode, boolean>();
  for (const { cause } of doubtsIn(value)) {
    const node = held.byId.get(ownerOf(cause) ?? '');
    if (node) found.set(node, found.get(node) === true || cause.kind !== 'qualified');
  }
  const named = namesIn(run, user.instance, argument, value).flatMap((name) => held.byName.get(name) ?? []);
  for (const node of named) if (shareProvider(node, user.node)) found.set(node, true);
  return found;
}

function useOf(run: Run, row: HeldType, { node, instance }: Resource, argument: string, isSure: boolean): Use {
  const { block, type } = instance.declaration;
  const { action, through } = changeOf(run, instance);
  const staysInPlace = action === 'update' || [...through.keys()].every((name) => row.usedIn.test(`${type}.${name}`));
  const inner = block.blocks.find((each) => each.type === argument || each.labels[0] === argument);
  return {
    user: node,
    argument,
    span: block.attributes.get(argument) ?? (inner && headerSpan(inner)),
    isSure: isSure && staysInPlace && instance.surelyExists && !MAY_HOLD.test(`${type}.${argument}`),
    tie: isIgnored(block, argument) ? 'ignored' : 'reference',
  };
}

function heldOf(run: Run, objects: readonly Resource[]): Held {
  const byName = new Map<string | undefined, GraphNode[]>();
  for (const { node, instance } of objects) {
    const naming = uniqueNameOf(instance.declaration.type);
    if (naming) addToGroup(byName, spellingAt(run, instance, [naming.argument]), node);
  }
  byName.delete(undefined);
  return { byName, byId: new Map(objects.map(({ node }) => [node.id, node])) };
}

function mayHold({ usedIn }: HeldType, { type, block }: Declaration): boolean {
  const names = [...block.attributes.keys(), ...block.blocks.map((inner) => inner.labels[0] ?? inner.type)];
  return names.some((name) => usedIn.test(`${type}.${name}`));
}

function inUseByRow(run: Run, row: HeldType, objects: readonly Resource[]): InUse[] {
  const held = heldOf(run, objects);
  const uses = new Map<GraphNode, Use[]>();
  // A user that is replaced too is destroyed before what it uses.
  const users = resourcesWhere(run, (declaration) => mayHold(row, declaration)).filter(
    (each) => !isReplaced(run, each),
  );
  for (const user of users) {
    const { type } = user.instance.declaration;
    const places = [...argumentsOf(user.instance)].filter(([name]) => row.usedIn.test(`${type}.${name}`));
    for (const place of places)
      for (const [node, isSure] of heldIn(run, held, user, place))
        addToGroup(uses, node, useOf(run, row, user, place[0], isSure));
  }
  const sure = new Set(objects.filter(({ instance }) => isSurelyReplaced(run, instance)).map(({ node }) => node));
  return [...uses].map(([node, all]) => {
    const referring = reachable([node], 'neededBy', ({ kind }) => kind === 'implicit');
    const tied = all.map((use): Use => (referring.has(use.user) ? use : { ...use, tie: 'name' }));
    const surestLast = tied.toSorted((a, b) => Number(a.isSure) - Number(b.isSure));
    const byUser = new Map([...tied, ...surestLast].map((use) => [use.user, use]));
    return { node, isSure: sure.has(node), refusal: row.refusal, uses: [...byUser.values()] };
  });
}

export function destroyedInUse(run: Run): InUse[] {
  const replaced = replacedOfTypes(run, (type) => HELD_TYPES.some(({ types }) => types.test(type)));
  const destroyedFirst = replaced.filter(({ node }) => !createdFirst(run.configuration).has(node));
  return HELD_TYPES.flatMap((row) => {
    const objects = destroyedFirst.filter(({ instance }) => row.types.test(instance.declaration.type));
    return objects.length ? inUseByRow(run, row, objects) : [];
  });
}
