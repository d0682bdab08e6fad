import { addToGroup, fileName, parentModule, parseAddress, printKey, type GraphNode } from '../../parser/index.js';
import { categoryOf } from '../knowledge/index.js';
import type { GroupKind } from './view.js';

export interface Group {
  readonly id: string;
  readonly kind: GroupKind;
  readonly name: string;
  readonly parts: readonly Part[];
}

export type Part = Group | GraphNode;

export const isGroup = (part: Part): part is Group => 'parts' in part;

export function nodesIn(part: Part): GraphNode[] {
  return isGroup(part) ? part.parts.flatMap(nodesIn) : [part];
}

/** The module that a node is drawn in. A call with no source is a node of its caller. */
const homeOf = ({ module, kind, missing }: GraphNode): string =>
  kind === 'module' && missing ? parentModule(module) : module;

export const moduleName = (path: string): string => parseAddress(path).module.at(-1)?.name ?? '';

function nameOf(part: Part): string {
  if (isGroup(part)) return part.name;
  if (part.kind === 'module') return moduleName(part.module);
  if (part.kind === 'root') return part.id;
  const { name, key } = parseAddress(part.id);
  return name + printKey(key);
}

function serviceOf(node: GraphNode): string {
  const { type } = parseAddress(node.id);
  if (node.kind === 'provider' || !type) return `${node.kind}s`;
  return categoryOf(type) ?? type.split('_').slice(0, 2).join('_');
}

/** A way to sort parts into groups. A part without a key stays by itself. */
interface Sorting {
  readonly kind: GroupKind;
  readonly keyOf: (part: Part) => string | undefined;
}

const byNode = (kind: GroupKind, keyOf: (node: GraphNode) => string | undefined): Sorting => ({
  kind,
  keyOf: (part) => (isGroup(part) ? undefined : keyOf(part)),
});

/** The ways that say most about how a stack is built come first. */
const SORTINGS: readonly Sorting[] = [
  byNode('file', ({ span }) => span && fileName(span.file)),
  ...[1, 2, 3, 4].map((depth) =>
    byNode('file', ({ kind, id }) => (kind === 'root' ? `${id.split('/').slice(0, depth).join('/')}/` : undefined)),
  ),
  byNode('service', serviceOf),
  byNode('type', ({ id }) => parseAddress(id).type),
  { kind: 'batch', keyOf: (part) => nameOf(part).replace(/^([^_[-]+[_[-]).*/, '$1…') },
];

/** A sorting that leaves more than this share in one group, or among the leftovers, tells nothing. */
const LARGEST_SHARE = 0.8;
const LARGEST_REST = 0.4;

function sorted(parts: readonly Part[], { kind, keyOf }: Sorting, room: number): Omit<Group, 'id'>[] | undefined {
  const buckets = new Map<string, Part[]>();
  for (const part of parts) addToGroup(buckets, keyOf(part) ?? '', part);
  const loose = buckets.get('') ?? [];
  buckets.delete('');
  const groups = [...buckets].map(([name, members]) => ({ kind, name, parts: members }));
  const bySize = groups.toSorted((a, b) => b.parts.length - a.parts.length);
  const kept = new Set(groups.length + loose.length > room ? bySize.slice(0, room - 1) : bySize);
  const rest = [...groups.flatMap((group) => (kept.has(group) ? [] : group.parts)), ...loose];
  if ((bySize[0]?.parts.length ?? 0) > LARGEST_SHARE * parts.length || rest.length > LARGEST_REST * parts.length)
    return undefined;
  const others = rest.length ? [{ kind: 'batch' as const, name: 'others', parts: rest }] : [];
  return [...groups.filter((group) => kept.has(group)), ...others];
}

/** The last resort: runs of neighbours in the order of their names. */
function batched(parts: readonly Part[], room: number): Omit<Group, 'id'>[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const named = parts.map((part) => ({ part, name: nameOf(part) })).sort((a, b) => compare(a.name, b.name));
  const size = Math.ceil(parts.length / Math.min(room, Math.ceil(Math.sqrt(parts.length)), 12));
  return Array.from({ length: Math.ceil(parts.length / size) }, (_, i) => {
    const run = named.slice(i * size, (i + 1) * size);
    return { kind: 'batch', name: `${run[0]?.name} … ${run.at(-1)?.name}`, parts: run.map(({ part }) => part) };
  });
}

/** At most `room` parts that hold all the given ones, and likewise at most `roomInside` in each new group. */
function condensed(owner: string, parts: readonly Part[], room: number, roomInside: number): readonly Part[] {
  if (parts.length <= room) return parts;
  let groups: Omit<Group, 'id'>[] | undefined;
  for (const sorting of SORTINGS) groups ??= sorted(parts, sorting, room);
  return (groups ?? batched(parts, room)).flatMap((group): readonly Part[] => {
    if (group.parts.length === 1) return group.parts;
    const id = `${owner} ${group.kind} ${group.name}`;
    return [{ ...group, id, parts: condensed(id, group.parts, roomInside, roomInside) }];
  });
}

/** A module's own objects are grouped first, since its calls are groups already. */
function partsOfModule(path: string, calls: readonly Group[], own: readonly GraphNode[], room: number): Part[] {
  const ownRoom = Math.max(room - calls.length, Math.ceil(room / 3));
  const objects = condensed(`${path} objects`, own, ownRoom, room);
  return [...objects, ...condensed(`${path} calls`, calls, Math.max(2, room - objects.length), room)];
}

/** The nodes as a tree of modules, in which no group has more than `room` parts. */
export function groupTree(nodes: readonly GraphNode[], room = Infinity): Group {
  const own = new Map<string, GraphNode[]>();
  for (const node of nodes) addToGroup(own, homeOf(node), node);
  const calls = new Map<string, string[]>();
  const paths = new Set(own.keys());
  for (const path of paths) {
    if (!path) continue;
    addToGroup(calls, parentModule(path), path);
    paths.add(parentModule(path));
  }
  const groupAt = (id: string): Group => {
    const [inner, objects] = [(calls.get(id) ?? []).map(groupAt), own.get(id) ?? []];
    const isCrowded = inner.length + objects.length > room;
    const parts = isCrowded ? partsOfModule(id, inner, objects, room) : [...objects, ...inner];
    return { id, kind: 'module', name: moduleName(id), parts };
  };
  return groupAt('');
}
