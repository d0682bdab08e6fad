import { hasType, isWithinModule, modulePathOf, parseAddress, type GraphNode } from '../../parser/index.js';
import type { Analysis } from '../diagnosis/index.js';
import { arrowsBetween, standsFor, type Arrow } from './edges.js';
import { fold, type Box } from './folding.js';
import { groupTree, isGroup, nodesIn } from './groups.js';
import { sharedPrefix } from './labels.js';
import { drawNode, groupName } from './nodes.js';
import { withoutImplied } from './reduction.js';
import { isObject, isValue, MOST_LOOP_NODES, nodesNamed, excerptOf, standsAlone, type Excerpt } from './excerpt.js';
import { statesOf, type Facts } from './states.js';
import { alongChain, alongLoop } from './steps.js';
import type { View, ViewEdge, ViewOptions } from './view.js';

/** No layout is quick beyond this, and no picture readable. */
const MOST_BOXES = 1200;
/** Where the options name no room, modules open while the picture stays within this many boxes. */
const USUAL_ROOM = 30;

export function passesFilters(node: GraphNode, { hiddenKinds, provider, module }: ViewOptions): boolean {
  if (hiddenKinds?.includes(node.kind) || !isWithinModule(node.module, module ?? '')) return false;
  return !provider || parseAddress(node.id).type.startsWith(`${provider}_`);
}

/** Past the limit, the boxes that must be seen stay. */
function capped(boxes: readonly Box[], mustSee: ReadonlySet<GraphNode>): readonly Box[] {
  return boxes.filter(({ part }, i) => i < MOST_BOXES || (!isGroup(part) && mustSee.has(part)));
}

/** The number of warnings and errors on each node id, or for a module call on its path. */
function findingCounts({ findings }: Facts): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { node, severity } of findings) {
    const id = parseAddress(node).kind === 'module' ? modulePathOf(node) : node;
    if (severity !== 'note') counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return counts;
}

/** Numbers the steps of the answer, and leaves out the arrows that would only crowd it. */
function chooseArrows(
  all: Arrow[],
  boxes: number,
  { cycles }: Analysis,
  excerpt: Excerpt,
  options: ViewOptions,
): Arrow[] {
  const { chain, chosenEdge, implied, providers } = options;
  const isAsked = (arrow: Arrow): boolean => !!implied || (!!chosenEdge && standsFor(arrow, chosenEdge));
  if (chain && excerpt.kind === 'chain') {
    const steps = new Map(alongChain(all, chain.ids, !!chain.isNumbered).map((arrow) => [arrow.id, arrow]));
    return all.flatMap((arrow) => steps.get(arrow.id) ?? (isAsked(arrow) ? arrow : []));
  }
  const cycle = options.cycle === undefined && cycles.length === 1 ? cycles[0] : cycles[options.cycle ?? -1];
  const arrows = alongLoop(all, cycle?.loop.slice(0, MOST_LOOP_NODES) ?? []);
  const isNeeded = (arrow: Arrow): boolean =>
    !!arrow.step || isAsked(arrow) || (!!providers && arrow.steps.at(-1)?.to.kind === 'provider');
  const showsOnlyLoop = excerpt.kind === 'loop' && !options.around && standsAlone(excerpt.core);
  return withoutImplied(arrows, boxes, isNeeded).filter((arrow) => !showsOnlyLoop || !arrow.onCycle || isNeeded(arrow));
}

function toEdge({ id, from, to, kind, path, step, bundle, onCycle, unconfirmed }: Arrow): ViewEdge {
  return { id, from, to, kind, path, step, bundle, onCycle, unconfirmed };
}

/** Chooses what to draw: the excerpt, the level of detail, the filters, and then the folds. */
export function projectView(analysis: Analysis, facts: Facts, options: ViewOptions): View {
  const { graph, cycles } = analysis;
  const stateOf = statesOf(analysis, facts);
  const isPlan = !!analysis.subject.applied;
  const showsValues = options.values === true || !graph.nodes.some(isObject);
  const isDetail = (node: GraphNode): boolean => {
    if (isValue(node)) return showsValues && node.role !== 'report';
    if (node.kind === 'provider' && options.providers) return node.role !== 'close';
    if (isPlan && hasType(node.kind) && !stateOf(node)) return false;
    return isObject(node) && (options.unchanged === true || stateOf(node) !== 'unchanged');
  };
  const isWanted = (node: GraphNode): boolean => isDetail(node) && passesFilters(node, options);
  const excerpt = excerptOf(analysis, facts, options, isDetail);
  const mustSee = new Set([...excerpt.core, ...nodesNamed(graph, options.pinned)]);
  const shown = graph.nodes.filter(
    (node) => mustSee.has(node) || (isWanted(node) && (excerpt.nodes?.has(node) ?? true)),
  );

  // Frames would pull a loop or a chain out of shape, so there each node names its module.
  const namesModules = excerpt.kind === 'loop' || excerpt.kind === 'chain';
  const folding = namesModules
    ? { boxes: shown.map((part) => ({ part, group: undefined })), frames: [] }
    : fold(groupTree(shown, options.room), options.room ?? USUAL_ROOM, mustSee, options.folded);
  const boxes = capped(folding.boxes, mustSee);
  const members = new Map(boxes.map(({ part }) => [part.id, nodesIn(part)]));
  const standIns = new Map<GraphNode, string>();
  for (const [id, nodes] of members) for (const node of nodes) standIns.set(node, id);

  const cycleOf = new Map(cycles.flatMap((cycle) => [...cycle.nodes].map((node) => [node, cycle])));
  const arrows = arrowsBetween(members, {
    standIn: (node) => standIns.get(node),
    passesThrough: (node) => !isWanted(node),
    isOnCycle: ({ from, to }) => cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to),
  });
  const edges = chooseArrows(arrows, boxes.length, analysis, excerpt, options).map(toEdge);

  const prefix = sharedPrefix(shown);
  const nodeFacts = { prefix, cycleOf, stateOf, findings: findingCounts(facts), namesModules };
  const isShown = new Set(shown);
  const hidden = graph.nodes.filter((node) => !isShown.has(node));
  const unchanged = options.unchanged ? 0 : hidden.filter((node) => stateOf(node) === 'unchanged').length;
  return {
    excerpt: excerpt.kind,
    title: isPlan && excerpt.kind === 'whole' ? 'What the apply does, and in which order' : excerpt.title,
    nodes: boxes.map((box) => drawNode(box, nodeFacts)),
    edges,
    groups: folding.frames.map((frame) => ({ ...frame, name: groupName(frame, prefix) })),
    prefix,
    hidden: {
      objects: hidden.filter(isDetail).length,
      values: showsValues ? 0 : hidden.filter((node) => isValue(node) && node.role !== 'report').length,
      unchanged,
      impliedEdges: arrows.length - edges.length,
      overflow: shown.length - standIns.size,
    },
  };
}
