import { componentsById, copyGraph, type Edge } from '../../parser/index.js';
import { instancesOfNode, type Run } from '../predict/index.js';

/** The waits for an action that close a loop. Terraform rejects one whenever the resource changes, whatever the event. */
export function loopingActionWaits(run: Run): Edge[] {
  const { graph, actionWaits } = run.configuration;
  const waits = actionWaits.filter(({ from }) => instancesOfNode(run, from).length > 0);
  if (!waits.length) return [];
  const componentOf = componentsById(copyGraph(graph, [...graph.edges, ...waits]));
  return waits.filter(({ from, to }) => componentOf.get(from.id) === componentOf.get(to.id));
}
