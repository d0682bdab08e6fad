// What the roots around one root mean for it.
import {
  addNode,
  attach,
  copyGraph,
  gap,
  modulesOf,
  type Configuration,
  type Diagnostic,
  type Graph,
  type GraphNode,
} from '../../../../parser/index.js';
import {
  findCycles,
  findRootCycles,
  innerEdges,
  isBetweenRoots,
  isBetweenStates,
  type Cycle,
} from '../../../cycles/index.js';
import { missingOutputs, stateCycles, type Finding } from '../../../findings/index.js';
import { graphBetweenAll, outputsOfRoot, unitLoopsThrough, type Project } from '../../../project/index.js';
import { callsOutOfCopy, readsState, templateGaps, type RootSource } from '../../../roots/index.js';
import { isFirstApply, type Options } from '../../options.js';

/** Terragrunt runs no unit on a loop, so the loop is part of that unit's own graph. */
export function withUnitLoops(project: Project, root: string, graph: Graph): Graph {
  const loops = unitLoopsThrough(project, [root]);
  if (!loops.length) return graph;
  const joined = copyGraph(graph, graph.edges);
  const twin = ({ id, span }: GraphNode): GraphNode => addNode(joined, id, 'root', '', span);
  for (const edge of loops.flatMap(({ nodes }) => innerEdges(nodes)))
    attach(joined, { ...edge, from: twin(edge.from), to: twin(edge.to) });
  return joined;
}

export function cyclesWithUnits(graph: Graph): Cycle[] {
  const own = findCycles(graph).filter((cycle) => !isBetweenRoots(cycle));
  return graph.byKind.has('root') ? [...findRootCycles(graph).filter(isBetweenRoots), ...own] : own;
}

/** Whether a root leads to any other, without which it is on no loop with them. */
export function leadsToOtherRoots({ survey }: Project, root: string, { scopes }: Configuration): boolean {
  return !!survey.units.get(root)?.dependencies.length || modulesOf(scopes).some(readsState);
}

/** Seen from one root, a loop of states is a warning: that root's own plan may well succeed. */
export async function findingsBetweenRoots(
  project: Project,
  root: string,
  configuration: Configuration,
  options: Options,
): Promise<Finding[]> {
  // Among all roots, the graph between them has these. One that explains an error is needed beside that too.
  const lacksOutput = options.printouts?.some(({ errors }) => errors.some(({ cause }) => cause === 'missing-output'));
  if ((options.isOneOfAll && !lacksOutput) || project.survey.roots.length < 2) return [];
  if (!leadsToOtherRoots(project, root, configuration)) return [];
  const between = await graphBetweenAll(project);
  const loops = findRootCycles(between.graph).filter((cycle) => isBetweenStates(cycle) && cycle.members.includes(root));
  const findings = options.isOneOfAll ? [] : stateCycles(project.files, between, loops, isFirstApply(options));
  const reads = between.outputReads.filter(({ from }) => from === root);
  return [
    ...findings.map((finding): Finding => ({ ...finding, severity: 'warning' })),
    ...missingOutputs(project.files, reads, (each) => outputsOfRoot(project, each), false),
  ];
}

function missingModuleNote({ unit, folder }: RootSource): Diagnostic[] {
  if (!unit || unit.isUnread || folder !== undefined) return [];
  const remedy = unit.remoteSource
    ? 'Use `unknot check --get`.'
    : 'Its `terraform.source` names no folder that is here.';
  const message = `The module of this unit is missing, so only its place among the units is known. ${remedy}`;
  return [{ ...gap('note', message, unit.span), code: 'missing-source' }];
}

/** What Terragrunt, or a tool that renders templates, leaves open about a root. */
export function notesOnTools({ loader, survey }: Project, source: RootSource): Diagnostic[] {
  return [
    ...source.diagnostics,
    ...callsOutOfCopy(source),
    ...missingModuleNote(source),
    ...templateGaps(loader, survey, source.root),
  ];
}
