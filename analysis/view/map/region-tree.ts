import { addToGroup, fileName, hasType, parseAddress, type GraphNode } from '../../../parser/index.js';
import { categoryOf } from '../../knowledge/index.js';
import { callsBelow, homeOf, moduleName } from '../groups.js';
import { inFamilies } from './families.js';
import type { Region } from './region.js';

/** A module with more nodes of its own than this is divided. */
const CROWDED = 60;
/** Files tell nothing when one of them holds more than this share. */
const LARGEST_SHARE = 0.7;

export type Division = 'file' | 'service' | 'none';

function serviceOf({ id, kind }: GraphNode): string {
  if (hasType(kind)) return categoryOf(parseAddress(id).type) ?? 'other';
  return kind === 'module' || kind === 'other' ? 'other' : `${kind}s`;
}

/** A module's own vertices are written in its caller's file. */
function fileOf({ span, kind, missing }: GraphNode): string {
  const isOwnVertex = kind === 'module' && !missing;
  return span && !isOwnVertex ? fileName(span.file) : 'other';
}

function groupedBy(nodes: readonly GraphNode[], keyOf: (node: GraphNode) => string): Map<string, GraphNode[]> {
  const groups = new Map<string, GraphNode[]>();
  for (const node of nodes) addToGroup(groups, keyOf(node), node);
  return groups;
}

function divisionOf(nodes: readonly GraphNode[]): Division {
  if (nodes.length <= CROWDED) return 'none';
  const files = [...groupedBy(nodes, fileOf).values()];
  return files.every((file) => file.length <= LARGEST_SHARE * nodes.length) ? 'file' : 'service';
}

function sectionsOf(path: string, nodes: readonly GraphNode[], division: Division): Region[] {
  if (division === 'none') return nodes.length ? [{ id: `${path} own`, title: undefined, nodes, inner: [] }] : [];
  const sections = groupedBy(nodes, division === 'file' ? fileOf : serviceOf);
  return [...sections].map(([name, members]) => ({
    id: `${path} ${division} ${name}`,
    title: { kind: division, name },
    nodes: members,
    inner: [],
  }));
}

/** The nodes as a tree of modules. A module that is in `divisions` is divided as it says, and the others are added. */
export function regionTree(nodes: readonly GraphNode[], divisions: Map<string, Division>): Region {
  const own = groupedBy(nodes, homeOf);
  const calls = callsBelow('', own.keys());
  const regionAt = (path: string): Region => {
    const members = own.get(path) ?? [];
    const division = divisions.get(path) ?? divisionOf(members);
    divisions.set(path, division);
    const inner = inFamilies(path, [...sectionsOf(path, members, division), ...(calls.get(path) ?? []).map(regionAt)]);
    return { id: path, title: path ? { kind: 'module', name: moduleName(path) } : undefined, nodes: [], inner };
  };
  return regionAt('');
}
