import { copyGraph, createGraph, reachable, withoutInstanceKeys, type Graph } from '../../parser/index.js';
import { isDestroyer, type Action, type ApplyBuild } from './build.js';
import { draw } from './draw.js';
import { isTargeted, type ApplyRun } from './run.js';
import { dropLoopsBetweenProviders, type TrialOrder } from './steps/between-providers.js';
import { connectChecks } from './steps/checks.js';
import { connectReplacements, connectStoredDependencies, reverseForCreateFirst } from './steps/destroy-order.js';
import { connectActions, connectConfiguration, connectTriggers } from './steps/references.js';
import { addActions, addConfiguration } from './steps/vertices.js';

export interface ApplyGraph {
  readonly run: ApplyRun;
  readonly graph: Graph;
  /** By node id. */
  readonly actions: ReadonlyMap<string, Action>;
  /** Whether another order of Terraform's random choices may give another graph. */
  readonly mayVary: boolean;
}

/** The rules of Terraform's apply graph, in the order that they apply. */
const STEPS = [
  addConfiguration,
  addActions,
  connectConfiguration,
  connectActions,
  connectTriggers,
  connectChecks,
  connectReplacements,
  connectStoredDependencies,
];

/** A destroy keeps only its destroyers and what they wait for, and `-target` only the targets and what they wait for. */
function pruned(graph: Graph, { actions, run }: ApplyBuild): Graph {
  const { isDestroy, targets } = run;
  if (!isDestroy && !targets.length) return graph;
  const named = new Set(targets);
  const isWanted = (action: Action): boolean =>
    targets.length ? isTargeted(named, action.instance.address) : isDestroyer(action);
  const wanted = [...actions.values()].filter(isWanted).flatMap(({ node }) => graph.nodes[node.index] ?? []);
  const resources = new Set(targets.map(withoutInstanceKeys));
  const declared = isDestroy
    ? []
    : graph.nodes.filter(({ id, role }) => role === 'expand' && isTargeted(resources, id));
  const kept = reachable([...wanted, ...declared], 'needs');
  const nodes = graph.nodes.filter((node) => kept.has(node));
  return copyGraph(
    { ...graph, nodes },
    graph.edges.filter(({ from }) => kept.has(from)),
  );
}

export function buildApplyGraph(run: ApplyRun, trialOrder: TrialOrder = 'forwards'): ApplyGraph {
  const build: ApplyBuild = {
    run,
    vertices: createGraph(),
    twins: [],
    actions: new Map(),
    teams: new Map(),
    moduleOf: new Map(),
    waits: [],
  };
  for (const step of STEPS) step(build);
  const mayVary = dropLoopsBetweenProviders(build, trialOrder);
  reverseForCreateFirst(build);
  const graph = pruned(draw(build, build.waits).graph, build);
  const actions = new Map<string, Action>();
  for (const [{ id }, action] of build.actions) if (graph.byId.has(id)) actions.set(id, action);
  return { run, graph, actions, mayVary };
}

const MOST_SHUFFLES = 24;
/** In vertices and edges, for all shuffles together. */
const SHUFFLE_BUDGET = 300_000;

/** The graph under other orders of Terraform's random choices, always the same ones. Empty where those do not matter. */
export function inShuffledOrders({ run, graph, mayVary }: ApplyGraph): ApplyGraph[] {
  const affordable = Math.floor(SHUFFLE_BUDGET / (graph.nodes.length + graph.edges.length));
  return Array.from({ length: mayVary ? Math.min(MOST_SHUFFLES, affordable) : 0 }, (_, seed) =>
    buildApplyGraph(run, seed),
  );
}
