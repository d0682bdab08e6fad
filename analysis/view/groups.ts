import { addToGroup, fileName, parentModule, parseAddress, printKey, type GraphNode } from '../../parser/index.js';
import { categoryOf } from '../knowledge/index.js';
import type { GroupKind } from './view.js';

export interface Group {
  readonly id: string;
  readonly kind: GroupKind;
  readonly name: string;
  readonly parts: readonly Part[];
  /** Whether it opens only on request. */
  readonly staysFolded?: boolean;
}

export interface Crowding {
  /** The most parts that a group should have. */
  readonly room: number;
  readonly hasFinding: (part: Part) => boolean;
}

export type Part = Group | GraphNode;

export const isGroup = (part: Part): part is Group => 'parts' in part;

export function nodesIn(part: Part): GraphNode[] {
  return isGroup(part) ? part.parts.flatMap(nodesIn) : [part];
}

/** The module that a node is drawn in. A call with no source is a node of its caller. */
export const homeOf = ({ module, kind, missing }: GraphNode): string =>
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

/** Up to this many leftovers with a finding stand by themselves. */
const MOST_ALONE = 3;

type Unnamed = Omit<Group, 'id'>;

const holdsProvider = ({ parts }: Unnamed): boolean => parts.some((part) => !isGroup(part) && part.kind === 'provider');

/** What has a finding is never among the "others". */
function leftovers(rest: readonly Part[], hasFinding: Crowding['hasFinding']): Unnamed[] {
  const found = rest.filter(hasFinding);
  const batch = (name: string, parts: readonly Part[]): Unnamed => ({ kind: 'batch', name, parts });
  const apart = found.length > MOST_ALONE ? [found] : found.map((part) => [part]);
  const others = rest.filter((part) => !hasFinding(part));
  const [withFindings, without] = rest.every(isGroup)
    ? ['modules with findings', 'other modules']
    : ['with findings', 'others'];
  return [...apart.map((parts) => batch(withFindings, parts)), ...(others.length ? [batch(without, others)] : [])];
}

function sorted(
  parts: readonly Part[],
  { kind, keyOf }: Sorting,
  { room, hasFinding }: Crowding,
): Unnamed[] | undefined {
  const buckets = new Map<string, Part[]>();
  for (const part of parts) addToGroup(buckets, keyOf(part) ?? '', part);
  const loose = buckets.get('') ?? [];
  buckets.delete('');
  const groups = [...buckets].map(([name, members]) => ({ kind, name, parts: members }));
  const bySize = groups.toSorted((a, b) => b.parts.length - a.parts.length);
  // Nearly everything waits for a provider, so among the others providers would make a hub of them.
  const byRank = bySize.toSorted((a, b) => Number(holdsProvider(b)) - Number(holdsProvider(a)));
  const kept = new Set(groups.length + loose.length > room ? byRank.slice(0, room - 1) : byRank);
  const rest = [...groups.flatMap((group) => (kept.has(group) ? [] : group.parts)), ...loose];
  if ((bySize[0]?.parts.length ?? 0) > LARGEST_SHARE * parts.length || rest.length > LARGEST_REST * parts.length)
    return undefined;
  return [...groups.filter((group) => kept.has(group)), ...leftovers(rest, hasFinding)];
}

/** The last resort: runs of neighbours in the order of their names. */
function batched(parts: readonly Part[], room: number): Unnamed[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const named = parts.map((part) => ({ part, name: nameOf(part) })).sort((a, b) => compare(a.name, b.name));
  const size = Math.ceil(parts.length / Math.min(room, Math.ceil(Math.sqrt(parts.length)), 12));
  return Array.from({ length: Math.ceil(parts.length / size) }, (_, i) => {
    const run = named.slice(i * size, (i + 1) * size);
    return { kind: 'batch', name: `${run[0]?.name} … ${run.at(-1)?.name}`, parts: run.map(({ part }) => part) };
  });
}

/** About `room` parts that hold all the given ones. Each new group is no more crowded than `inside` allows. */
function condensed(owner: string, parts: readonly Part[], room: number, inside: Crowding): readonly Part[] {
  if (parts.length <= room) return parts;
  let groups: Unnamed[] | undefined;
  for (const sorting of SORTINGS) groups ??= sorted(parts, sorting, { ...inside, room });
  return (groups ?? batched(parts, room)).flatMap((group): readonly Part[] => {
    if (group.parts.length === 1) return group.parts;
    const id = `${owner} ${group.kind} ${group.name}`;
    return [{ ...group, id, parts: condensed(id, group.parts, inside.room, inside) }];
  });
}

/** A module's own objects are grouped first, since its calls are groups already. */
function partsOfModule(owner: string, calls: readonly Group[], own: readonly GraphNode[], crowding: Crowding): Part[] {
  const { room } = crowding;
  if (calls.length + own.length <= room) return [...own, ...calls];
  const objects = condensed(`${owner} objects`, own, Math.max(room - calls.length, Math.ceil(room / 3)), crowding);
  return [...objects, ...condensed(`${owner} calls`, calls, Math.max(2, room - objects.length), crowding)];
}

/** The calls that each module makes, on the ways from `top` down to these modules. */
export function callsBelow(top: string, modules: Iterable<string>): Map<string, string[]> {
  const calls = new Map<string, string[]>();
  const paths = new Set(modules);
  for (const path of paths) {
    if (path === top) continue;
    addToGroup(calls, parentModule(path), path);
    paths.add(parentModule(path));
  }
  return calls;
}

/** The nodes as a tree of modules below `top`. The ids of the groups made in `top` itself start with `owner`. */
export function groupTree(nodes: readonly GraphNode[], crowding: Crowding, top = '', owner = top): Group {
  const own = new Map<string, GraphNode[]>();
  for (const node of nodes) addToGroup(own, homeOf(node), node);
  const calls = callsBelow(top, own.keys());
  const groupAt = (id: string): Group => {
    const inner = (calls.get(id) ?? []).map(groupAt);
    const parts = partsOfModule(id === top ? owner : id, inner, own.get(id) ?? [], crowding);
    return { id, kind: 'module', name: moduleName(id), parts };
  };
  return groupAt(top);
}

/** A group for nodes from any module that are beside the point. */
export function sideGroup(name: string, nodes: readonly GraphNode[], crowding: Crowding): Group {
  const id = ` ${name}`;
  return { id, kind: 'batch', name, parts: condensed(id, nodes, crowding.room, crowding), staysFolded: true };
}

function modulesIn(part: Part): string[] {
  if (!isGroup(part)) return [];
  return [...(part.kind === 'module' ? [part.id] : []), ...part.parts.flatMap(modulesIn)];
}

/** Adds nodes to the modules of a tree, beside the groups that it has. */
export function withMore(tree: Group, nodes: readonly GraphNode[], crowding: Crowding): Group {
  if (!nodes.length) return tree;
  const modules = new Set(modulesIn(tree));
  const nearest = (path: string): string => (modules.has(path) ? path : nearest(parentModule(path)));
  const added = new Map<string, GraphNode[]>();
  for (const node of nodes) addToGroup(added, nearest(homeOf(node)), node);
  const extended = (group: Group): Group => {
    const parts = group.parts.map((part) => (isGroup(part) ? extended(part) : part));
    const more = added.get(group.id);
    return {
      ...group,
      parts: more ? [...parts, ...groupTree(more, crowding, group.id, `${group.id} more`).parts] : parts,
    };
  };
  return extended(tree);
}
