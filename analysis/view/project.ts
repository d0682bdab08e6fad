import { addToGroup, hasType, modulePathOf, parseAddress, type GraphNode } from '../../parser/index.js';
import type { Analysis } from '../diagnosis/index.js';
import { boxesFor } from './boxes.js';
import { arrowsBetween, standsFor, type Arrow } from './edges.js';
import { passesFilters, withFilters } from './filters.js';
import { isGroup, nodesIn, type Part } from './groups.js';
import { sharedPrefix } from './labels.js';
import { missingEdges } from './missing-edges.js';
import { drawNode, groupName, leadsAmong } from './nodes.js';
import { withoutImplied } from './reduction.js';
import {
  isObject,
  isValue,
  MOST_LOOP_NODES,
  nodeNamed,
  nodesNamed,
  excerptOf,
  standsAlone,
  type Excerpt,
} from './excerpt.js';
import { secondHalvesIn, statesOf, type Facts, type StateOf } from './states.js';
import { alongChain, alongLoop } from './steps.js';
import type { View, ViewEdge, ViewOptions } from './view.js';

/** A view, and the nodes that each of its boxes stands for. */
export interface Projection {
  readonly view: View;
  readonly members: ReadonlyMap<string, readonly GraphNode[]>;
}

/** The findings on each node id, or for a module call on its path. One of a group goes by the group's id. */
function findingsByNode(findings: Facts['findings']): Map<string, string[]> {
  const byNode = new Map<string, string[]>();
  for (const { id, node, group } of findings)
    addToGroup(byNode, parseAddress(node).kind === 'module' ? modulePathOf(node) : node, group?.id ?? id);
  return byNode;
}

/** Whether a part is on a cycle, has a finding, or holds what does. */
function findingTest({ findings }: Facts, cycleOf: ReadonlyMap<GraphNode, unknown>): (part: Part) => boolean {
  const found = findingsByNode(findings);
  const hasFinding = (part: Part): boolean => {
    if (found.has(part.id)) return true;
    if (isGroup(part)) return part.parts.some(hasFinding);
    return cycleOf.has(part) || (part.kind === 'module' && found.has(part.module));
  };
  return hasFinding;
}

/** Whether a node is worth a box at the level of detail that the options ask for. */
function detailTest(analysis: Analysis, stateOf: StateOf, options: ViewOptions): (node: GraphNode) => boolean {
  const isPlan = !!analysis.subject.applied;
  const showsValues = options.values === true || !analysis.graph.nodes.some(isObject);
  return (node) => {
    if (isValue(node)) return showsValues && node.role !== 'report';
    if (node.kind === 'provider' && options.providers) return node.role !== 'close';
    if (isPlan && hasType(node.kind) && !stateOf(node)) return false;
    return isObject(node) && (options.unchanged === true || stateOf(node) !== 'unchanged');
  };
}

/** Numbers the steps of the answer, and leaves out the arrows that would only crowd it. */
function chooseArrows(
  all: Arrow[],
  boxes: number,
  { graph, cycles }: Analysis,
  excerpt: Excerpt,
  options: ViewOptions,
): Arrow[] {
  const { chain, chosenEdge, implied, providers } = options;
  const isAsked = (arrow: Arrow): boolean => !!implied || (!!chosenEdge && standsFor(arrow, chosenEdge));
  if (chain && excerpt.kind === 'chain') {
    const ids = chain.ids.map((id) => nodeNamed(graph, id)?.id ?? id);
    const steps = new Map(alongChain(all, ids, !!chain.isNumbered).map((arrow) => [arrow.id, arrow]));
    return all.flatMap((arrow) => steps.get(arrow.id) ?? (isAsked(arrow) ? arrow : []));
  }
  const cycle = options.cycle === undefined && cycles.length === 1 ? cycles[0] : cycles[options.cycle ?? -1];
  const arrows = alongLoop(all, cycle?.loop.slice(0, MOST_LOOP_NODES) ?? []);
  const isNeeded = (arrow: Arrow): boolean =>
    !!arrow.step || isAsked(arrow) || (!!providers && arrow.steps.at(-1)?.to.kind === 'provider');
  const showsOnlyLoop = excerpt.kind === 'loop' && !options.around && standsAlone(excerpt.core);
  return withoutImplied(arrows, boxes, isNeeded).filter((arrow) => !showsOnlyLoop || !arrow.onCycle || isNeeded(arrow));
}

export function toEdge({ id, from, to, kind, path, step, bundle, onCycle, unconfirmed }: Arrow): ViewEdge {
  return { id, from, to, kind, path, step, bundle, onCycle, unconfirmed };
}

/** Chooses what to draw: the excerpt, the level of detail, the filters, and then the folds. */
export function projectionOf(analysis: Analysis, facts: Facts, options: ViewOptions): Projection {
  const { graph, cycles } = analysis;
  const stateOf = statesOf(analysis, facts);
  const [isDetail, isPlain] = [detailTest(analysis, stateOf, options), detailTest(analysis, stateOf, {})];
  const isWanted = (node: GraphNode): boolean => isDetail(node) && passesFilters(node, options);
  const excerpt = excerptOf(analysis, facts, options, isPlain);
  const pinned = nodesNamed(graph, options.pinned);
  const mustSee = new Set([...excerpt.core, ...pinned]);
  const isInExcerpt = (node: GraphNode): boolean => excerpt.nodes?.has(node) ?? true;
  const shown = graph.nodes.filter((node) => mustSee.has(node) || (isWanted(node) && isInExcerpt(node)));

  const cycleOf = new Map(cycles.flatMap((cycle) => [...cycle.nodes].map((node) => [node, cycle])));
  const { boxes, frames, refused } = boxesFor(
    {
      nodes: shown,
      prominent: new Set([...excerpt.core, ...(excerpt.prominent ?? [])]),
      pinned,
      isExtra: (node) => !isPlain(node) && !excerpt.core.includes(node),
      hasFinding: findingTest(facts, cycleOf),
    },
    excerpt,
    options,
  );
  const members = new Map(boxes.map(({ part }) => [part.id, nodesIn(part)]));
  const standIns = new Map<GraphNode, string>();
  for (const [id, nodes] of members) for (const node of nodes) standIns.set(node, id);

  const arrows = arrowsBetween(members, {
    standIn: (node) => standIns.get(node),
    passesThrough: (node) => !isWanted(node),
    isOnCycle: ({ from, to }) => cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to),
  });
  const edges = chooseArrows(arrows, boxes.length, analysis, excerpt, options).map(toEdge);
  const missing = missingEdges(graph, facts.findings, standIns, excerpt, options);

  const prefix = sharedPrefix(shown);
  const findings = findingsByNode(facts.findings.filter(({ severity }) => severity !== 'note'));
  const nodeFacts = {
    prefix,
    cycleOf,
    stateOf,
    findings,
    leads: leadsAmong(boxes),
    isSecondHalf: secondHalvesIn(analysis),
  };
  const isShown = new Set(shown);
  const hidden = graph.nodes.filter((node) => !isShown.has(node));
  const unchanged = options.unchanged ? 0 : hidden.filter((node) => stateOf(node) === 'unchanged').length;
  const view: View = {
    excerpt: excerpt.kind,
    title: withFilters(excerpt.title, options),
    nodes: boxes
      .map((box) => drawNode(box, nodeFacts))
      .map((node) => (missing.lacking.has(node.id) ? { ...node, lacksWait: true } : node)),
    edges: [...edges, ...missing.drawn],
    groups: frames.map((frame) => ({ ...frame, name: groupName(frame, prefix) })),
    prefix,
    start: excerpt.core[0]?.id,
    hidden: {
      objects: hidden.filter(isDetail).length,
      values: hidden.filter((node) => isValue(node) && node.role !== 'report' && !isDetail(node) && isInExcerpt(node))
        .length,
      unchanged,
      impliedEdges: arrows.length - edges.length,
      missingEdges: missing.hidden,
      overflow: shown.length - standIns.size + refused,
    },
  };
  return { view, members };
}

export const projectView = (analysis: Analysis, facts: Facts, options: ViewOptions): View =>
  projectionOf(analysis, facts, options).view;
