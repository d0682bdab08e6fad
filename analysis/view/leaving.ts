// What a simulation takes to another root: a frame for that root, or one box where it takes much.
import { addToGroup, hasType, type Graph, type GraphNode } from '../../parser/index.js';
import { counted } from '../editing/index.js';
import { arrowsBetween } from './edges.js';
import { isObject } from './excerpt.js';
import { placeLine } from './labels.js';
import { areFew, type MovedNodes } from './moved.js';
import { toEdge, type Projection } from './project.js';
import { withoutImplied } from './reduction.js';
import type { View, ViewEdge, ViewGroup, ViewNode, ViewOptions } from './view.js';

export interface OtherRoot {
  readonly frame: ViewGroup;
  readonly objects: readonly GraphNode[];
  readonly isOpen: boolean;
}

const MOST_OPENED = 200;

export function otherRootsOf(graph: Graph, { leaving }: MovedNodes, options: ViewOptions): OtherRoot[] {
  const byFolder = new Map<string, GraphNode[]>();
  for (const node of graph.nodes) {
    const folder = leaving.get(node.id);
    if (folder !== undefined && isObject(node)) addToGroup(byFolder, folder, node);
  }
  return [...byFolder].map(([folder, objects]) => {
    const frame: ViewGroup = { id: `root ${folder}`, kind: 'batch', name: `root: ${folder}`, group: undefined };
    const isFolded = options.folded?.get(frame.id) ?? !areFew(objects, options);
    return { frame, objects, isOpen: !isFolded && objects.length <= MOST_OPENED };
  });
}

function foldedBox({ frame: { id, name, kind }, objects: { length: size } }: OtherRoot): ViewNode {
  const box = { id, name, type: counted(size, 'object'), remark: '', group: undefined, onCycle: false };
  return { ...box, kind: 'module', fold: { kind, size }, state: 'moved-out' };
}

/** The edges that the source had at the boxes that leave. Both roots have their own providers and lookups. */
function edgesAt(leaving: ReadonlySet<string>, members: Projection['members']): ViewEdge[] {
  const standIns = new Map([...members].flatMap(([id, nodes]) => nodes.map((node) => [node, id] as const)));
  const arrows = arrowsBetween(members, {
    standIn: (node) => standIns.get(node),
    passesThrough: (node) => !isObject(node) && node.kind !== 'provider',
    isOnCycle: () => false,
  });
  const real = arrows.filter(({ from, to, kind, steps }) => {
    const isCopied = kind === 'provider' || steps.at(-1)?.to.kind === 'data';
    return kind !== 'structure' && !(isCopied && leaving.has(from) !== leaving.has(to));
  });
  return withoutImplied(real, members.size, () => false)
    .filter(({ from, to }) => leaving.has(from) || leaving.has(to))
    .map(toEdge);
}

/** `staying` has the members of its boxes as they were before. `before` draws each object of an open root. */
export function withLeaving({ view, members }: Projection, before: View, roots: readonly OtherRoot[]): View {
  const hasFrames = view.excerpt !== 'loop' && view.excerpt !== 'chain';
  const drawn = new Map(before.nodes.map((node) => [node.id, node]));
  const all = new Map(members);
  const boxes: ViewNode[] = [];
  for (const root of roots) {
    if (!root.isOpen) {
      boxes.push(foldedBox(root));
      all.set(root.frame.id, root.objects);
      continue;
    }
    const group = hasFrames ? root.frame.id : undefined;
    for (const object of root.objects) {
      const box = drawn.get(object.id);
      if (!box) continue;
      const remark = hasType(object.kind) ? placeLine(object) : box.remark;
      boxes.push({ ...box, group, remark, state: 'moved-out', onCycle: false, lacksWait: undefined });
      all.set(object.id, [object]);
    }
  }
  const frames = roots.map(({ frame }) => frame).filter(({ id }) => boxes.some(({ group }) => group === id));
  return {
    ...view,
    nodes: [...view.nodes, ...boxes],
    edges: [...view.edges, ...edgesAt(new Set(boxes.map(({ id }) => id)), all)],
    groups: [...view.groups, ...frames],
  };
}
