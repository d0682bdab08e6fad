// What the source has, and a plan that does not state its limits leaves out.
import { nodesOfKind, parseAddress, printAddress, type Configuration } from '../../parser/index.js';
import { addressOf, instancesOfNode, type Instance } from '../predict/index.js';
import { evaluatorOf, type Evaluation } from './evaluation.js';
import type { PlannedInstance } from './run.js';

function surelyExists(instance: Instance): boolean {
  const { call } = instance.module;
  return instance.surelyExists && (!call || surelyExists(call));
}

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
    return !instancesOfNode(evaluator, node).filter(surelyExists).every(isPlanned);
  });
  return omitted?.id;
}
