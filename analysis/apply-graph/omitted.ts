// What the source has, and a plan that does not state its limits leaves out.
import {
  knotsOfSeveral,
  nodesOfKind,
  parseAddress,
  printAddress,
  type Configuration,
  type GraphNode,
} from '../../parser/index.js';
import type { PlannedChange, PlanOutline } from '../../parser/plan/index.js';
import { addressOf, existsForSure, instancesOfNode, type Instance } from '../predict/index.js';
import { buildApplyGraph } from './build-apply-graph.js';
import { evaluatorOf, type Evaluation } from './evaluation.js';
import { runOf, type PlannedInstance } from './run.js';
import type { Wiring } from './wiring.js';

/** The first resource that surely has an instance for which nothing is planned. */
export function omittedFrom(
  planned: readonly PlannedInstance[],
  configuration: Configuration,
  evaluation: Evaluation,
): string | undefined {
  const evaluator = evaluatorOf(configuration, evaluation);
  const resources = new Set(planned.map(({ resource }) => resource));
  const addresses = new Set(planned.map(({ address }) => printAddress(parseAddress(address))));
  const omitted = nodesOfKind(configuration.graph, 'resource').find((node) => {
    const isPlanned = (instance: Instance): boolean =>
      instance.isSample ? resources.has(node.id) : addresses.has(addressOf(instance));
    return !instancesOfNode(evaluator, node).filter(existsForSure).every(isPlanned);
  });
  return omitted?.id;
}

/** The resources that may have an instance besides those in the plan. */
function openEnded({ changes }: PlanOutline, { graph, configuration }: Wiring, evaluation: Evaluation): GraphNode[] {
  const planned = new Set(changes.map(({ address }) => address));
  const repeated = nodesOfKind(graph, 'resource').filter(({ id }) => !planned.has(id));
  if (!configuration) return repeated;
  const evaluator = evaluatorOf(configuration, evaluation);
  const isOpen = (instance: Instance): boolean => instance.isSample || !existsForSure(instance);
  return repeated.filter((node) => instancesOfNode(evaluator, node).some(isOpen));
}

/** For a plan without a cycle: the resources of which a new instance, had the plan left one out, would be on one. */
export function suspectsOfOmittedCycle(outline: PlanOutline, wiring: Wiring, evaluation: Evaluation): string[] {
  const ids = new Set(openEnded(outline, wiring, evaluation).map(({ id }) => id));
  if (!ids.size) return [];
  const supposed = [...ids].map((address): PlannedChange => ({ address, action: 'create' }));
  const run = runOf({ ...outline, changes: [...outline.changes, ...supposed] }, wiring);
  const { graph } = buildApplyGraph({ ...run, triesHiddenFlags: true });
  return knotsOfSeveral(graph)
    .flat()
    .flatMap(({ id }) => (ids.has(id) ? [id] : []));
}
