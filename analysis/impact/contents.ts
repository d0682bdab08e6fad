// What lives in an object that is replaced.
import {
  addToGroup,
  groupBy,
  providerNodeOf,
  reachable,
  remembered,
  type GraphNode,
  type Span,
} from '../../parser/index.js';
import { doubtOf, isNull, NULL, stringOf, type Value } from '../evaluate/index.js';
import { CONTAINER_TYPES, schemaOf, type ContainerType, type Guard } from '../knowledge/index.js';
import { comesFromChoice, instancesOfNode, valueIn, type Instance, type Run } from '../predict/index.js';
import { isReplaced, replacedOfTypes, resourcesWhere, shareProvider, type Resource } from './replaced.js';
import { memberAt, spellingAt, argumentAtPath } from './spelling.js';

/** What becomes of the attempt to delete a container. */
export type Deletion = 'deleted' | 'refused' | 'abandoned' | 'unknown';

export interface Container extends Resource {
  readonly row: ContainerType;
  readonly deletion: Deletion;
}

export interface Content extends Resource {
  /** The replaced object that takes it along. */
  readonly container: Container;
  /** What it lives in: the container, or another of its contents. */
  readonly parent: GraphNode;
  readonly attribute: string;
  readonly span: Span;
}

/** An object that goes, and may hold others. */
interface Holder extends Resource {
  readonly row: ContainerType;
  readonly container: Container;
}

const rowsOf = (type: string): ContainerType[] => CONTAINER_TYPES.filter(({ types }) => types.test(type));

function providerOf(run: Run, node: GraphNode): Instance | undefined {
  const provider = providerNodeOf(node);
  return provider && instancesOfNode(run, provider)[0];
}

function deletionUnder(run: Run, { node, instance }: Resource, guard: Guard | undefined): Deletion {
  if (!guard) return 'deleted';
  const owner = guard.isOnProvider ? providerOf(run, node) : instance;
  if (!owner) return 'unknown';
  const written = argumentAtPath(owner.declaration.block, guard.path);
  const value = written ? valueIn(owner, written.attribute.value) : NULL;
  if (value.kind !== 'constant') return 'unknown';
  if (stringOf(value) === guard.deletes) return 'deleted';
  return !isNull(value) && stringOf(value) === guard.abandons ? 'abandoned' : 'refused';
}

/** The instance whose block says where a resource lives: its own, or its provider's. */
function placeOf(
  run: Run,
  { node, instance }: Resource,
  row: ContainerType,
  path: readonly string[],
): Instance | undefined {
  const { declaration, module } = instance;
  const written = argumentAtPath(declaration.block, path);
  if (written && !isNull(valueIn(instance, written.attribute.value))) return instance;
  if (!row.isProviderDefault) return undefined;
  const schema = schemaOf(run.given.runtime.schemas, { scope: module.scope, declaration });
  return schema?.get(path[0] ?? '')?.optional ? providerOf(run, node) : undefined;
}

/** Whether each says where it lies, and they say different things. */
function liesApart(run: Run, resource: Resource, holder: Holder): boolean {
  const { uniqueIn = '' } = holder.row;
  const both = [resource.instance, holder.instance];
  if (!both.every(({ declaration }) => declaration.block.attributes.has(uniqueIn))) return false;
  const [one, other] = both.map((instance) => spellingAt(run, instance, [uniqueIn]));
  return one !== other;
}

export function isNew(run: Run, value: Value): boolean {
  const doubt = doubtOf(value);
  return !!doubt && doubt.kind !== 'undecided' && comesFromChoice(run, doubt);
}

function contentsOf(run: Run, row: ContainerType, holders: readonly Holder[]): Content[] {
  const byName = new Map<string | undefined, Holder[]>();
  for (const holder of holders)
    for (const path of [row.name, ['id']]) addToGroup(byName, spellingAt(run, holder.instance, path), holder);
  byName.delete(undefined);
  const dependents = new Map<GraphNode, Set<GraphNode>>();
  const isMeantBy = (resource: Resource, holder: Holder): boolean =>
    row.isGlobal === true ||
    (shareProvider(resource.node, holder.node) && !liesApart(run, resource, holder)) ||
    remembered(dependents, holder.node, () => reachable([holder.node], 'neededBy')).has(resource.node);

  return row.contents.flatMap(({ types, path }) =>
    resourcesWhere(run, ({ type }) => types.test(type)).flatMap((resource): Content[] => {
      const place = placeOf(run, resource, row, path);
      const written = place && argumentAtPath(place.declaration.block, path);
      if (!place || !written) return [];
      const holder = byName.get(spellingAt(run, place, path))?.find((each) => isMeantBy(resource, each));
      if (!holder || isReplaced(run, resource)) return [];
      // Where that argument gets a new value, the plan itself takes the resource to the new container.
      if (isNew(run, memberAt(valueIn(place, written.attribute.value), written.keys) ?? NULL)) return [];
      const span = place === resource.instance ? written.attribute : (resource.node.span ?? written.attribute);
      return [{ ...resource, container: holder.container, parent: holder.node, attribute: path[0] ?? '', span }];
    }),
  );
}

function asHolders({ node, instance }: Resource, container: Container): Holder[] {
  return rowsOf(instance.declaration.type).map((row) => ({ node, instance, row, container }));
}

export function replacedContainers(run: Run): Container[] {
  return replacedOfTypes(run, (type) => rowsOf(type).length > 0).flatMap((resource) => {
    const [row] = rowsOf(resource.instance.declaration.type);
    const container = row && { ...resource, row, deletion: deletionUnder(run, resource, row.guard) };
    return container && container.deletion !== 'abandoned' ? [container] : [];
  });
}

/** Each instance that the plan keeps, and whose container it destroys. */
export function contentsOfReplaced(run: Run, containers: readonly Container[]): Content[] {
  let holders = containers.flatMap((container) => asHolders(container, container));
  const found = new Map<Instance, Content>();
  while (holders.length) {
    const byRow = groupBy(holders, ({ row }) => row);
    const level = [...byRow].flatMap(([row, alike]) => contentsOf(run, row, alike));
    const fresh = level.filter(({ instance }) => !found.has(instance));
    for (const content of fresh) found.set(content.instance, content);
    holders = fresh.flatMap((content) => asHolders(content, content.container));
  }
  return [...found.values()];
}
