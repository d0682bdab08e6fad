import {
  declarationOf,
  gravestFirst,
  isGroupVertex,
  modulePathsIn,
  nodesOfKind,
  parseAddress,
  printAddress,
  type Edge,
  type Graph,
  type Span,
} from '../../parser/index.js';
import { explainEdge, explainPossibility, isBetweenStates, type Cycle } from '../cycles/index.js';
import type { Finding } from '../findings/index.js';
import { impactOf, orderOf } from '../impact/index.js';
import { type Hop } from '../evaluate/index.js';
import { dataSourceTimings } from '../predict/index.js';
import { toFix, type Fix } from '../refactors/index.js';
import type { Analysis } from './analysis.js';
import { adviceFor, findingsIn, fixesOfCycle, tryFindingFix } from './remedies.js';
import type {
  CycleReport,
  DataSourceReport,
  FindingReport,
  FixReport,
  ImpactReport,
  LinkReport,
  OrderReport,
  Place,
  StepReport,
  Summary,
} from './report.js';

/** Trying a fix diagnoses the whole configuration again, so only as many are tried as these numbers of nodes allow. */
const NODES_FOR_CYCLE_FIXES = 8000;
const NODES_FOR_FINDING_FIXES = 4000;
const MOST_CYCLES_FIXED = 40;
const MOST_STEPS = 1000;

function locateSpan({ locate }: Analysis, span: Span): Place {
  const { line: endLine, column: endColumn } = locate({ file: span.file, start: span.end });
  return { ...locate(span), endLine, endColumn };
}

export function placeOf(analysis: Analysis, span: Span | undefined): Place | undefined {
  return span && locateSpan(analysis, span);
}

export function describeEdge(analysis: Analysis, edge: Edge): StepReport {
  const { from, to, kind, sites } = edge;
  return {
    from: from.id,
    to: to.id,
    kind,
    sentence: explainEdge(
      analysis.subject.kind === 'configuration' ? analysis.subject.configuration.files : analysis.files,
      edge,
    ),
    location: placeOf(analysis, sites[0] ?? (kind === 'provider' ? from.span : undefined)),
  };
}

export function describeFix(
  analysis: Analysis,
  { id, kind, safety, title, summary, resolves, costs, migration, cut, obstacles, runs }: Fix,
): FixReport {
  return {
    id,
    kind,
    safety,
    title,
    summary,
    resolves,
    costs,
    migration,
    obstacles,
    runs,
    cut: cut.map((edge) => describeEdge(analysis, edge)),
  };
}

const cycleId = ({ members }: Pick<Cycle, 'members'>): string => `cycle:${members.toSorted().join(',')}`;

function describeCycle(analysis: Analysis, cycle: Cycle, triesFixes: boolean): CycleReport {
  const { members, loop, certain, phase, reported } = cycle;
  const unexamined =
    analysis.subject.kind === 'configuration' && !triesFixes
      ? 'Refactors for this cycle are worked out once the cycles before it are fixed.'
      : undefined;
  return {
    id: cycleId(cycle),
    isBetweenStates: isBetweenStates(cycle) || undefined,
    members,
    certain,
    phase,
    reported,
    path: loop.map(({ from }) => from.id),
    steps: loop.slice(0, MOST_STEPS).map((edge) => describeEdge(analysis, edge)),
    note: certain ? unexamined : explainPossibility(cycle),
    fixes: (triesFixes || analysis.subject.kind === 'plan'
      ? fixesOfCycle(analysis, cycle)
      : [adviceFor(analysis, cycle)]
    ).map((fix) => describeFix(analysis, fix)),
  };
}

export const describeChain = (analysis: Analysis, chain: readonly Hop[]): LinkReport[] =>
  [...chain.slice(0, MOST_STEPS), ...chain.slice(MOST_STEPS).slice(-1)].map(({ node, span, skipped }) => ({
    node,
    skipped,
    location: placeOf(analysis, span),
  }));

function describeFindings(analysis: Analysis): FindingReport[] {
  let trials = Math.floor(NODES_FOR_FINDING_FIXES / (analysis.graph.nodes.length + 50));
  const fixesOf = (finding: Finding): Fix[] =>
    analysis.options.cuts?.length
      ? []
      : finding.proposals.flatMap(
          (proposal) =>
            (trials-- > 0 ? tryFindingFix(analysis, finding, proposal) : toFix(proposal, [], undefined)) ?? [],
        );
  return findingsIn(analysis).map((finding) => {
    const { id, rule, severity, node, message, span, chain = [] } = finding;
    return {
      id,
      rule,
      severity,
      node,
      message,
      location: locateSpan(analysis, span),
      chain: describeChain(analysis, chain),
      fixes: fixesOf(finding).map((fix) => describeFix(analysis, fix)),
    };
  });
}

function describeDataSources(analysis: Analysis): DataSourceReport[] {
  const { subject, graph } = analysis;
  if (subject.kind === 'plan') return [];
  if (subject.kind !== 'configuration') {
    const explanation = 'Cannot tell, because a graph has neither arguments nor edge kinds. Open the configuration.';
    return nodesOfKind(graph, 'data')
      .filter(({ role }) => role === 'object')
      .map(({ id }) => ({
        id,
        read: 'unknown',
        because: [],
        hasInstances: true,
        explanation,
        chain: [],
        knownAfterApply: [],
      }));
  }
  return dataSourceTimings(subject.chosen, subject.onCycles).map((timing) => {
    const chain = describeChain(analysis, timing.chain);
    return {
      ...timing,
      chain,
      because: chain.map(({ node }) => node),
      knownAfterApply: timing.knownAfterApply.map(({ node, attribute, span }) => ({
        node,
        attribute,
        location: placeOf(analysis, span),
      })),
      location: placeOf(analysis, graph.byId.get(timing.id)?.span),
    };
  });
}

function describeImpact(analysis: Analysis): ImpactReport | undefined {
  const { subject } = analysis;
  if (subject.kind !== 'configuration' || [subject.firstApply, subject.steady].includes(subject.chosen))
    return undefined;
  const impact = impactOf(subject.chosen, subject.steady);
  const effects = impact.effects.map(({ span, ...effect }) => ({ ...effect, location: placeOf(analysis, span) }));
  return { ...impact, effects };
}

export function describeOrder(analysis: Analysis): OrderReport {
  const order = orderOf(analysis.graph);
  return {
    ...order,
    dependsOn: order.dependsOn.map(({ edge, lengthens }) => ({ ...describeEdge(analysis, edge), lengthens })),
  };
}

export function statusLine(cycles: readonly Pick<Cycle, 'certain'>[], mayHideOne: boolean): string {
  const certain = cycles.filter((cycle) => cycle.certain).length;
  if (certain) return `${certain} ${certain === 1 ? 'cycle' : 'cycles'}`;
  if (cycles.length) return `${cycles.length} possible ${cycles.length === 1 ? 'cycle' : 'cycles'}`;
  return mayHideOne ? CANNOT_TELL : 'No cycles';
}

export const CANNOT_TELL = 'Cannot tell';

export function statusOf({ cycles, diagnostics }: Analysis): string {
  return statusLine(
    cycles,
    diagnostics.some(({ hidesEdges }) => hidesEdges),
  );
}

/** An apply graph has several vertices for one resource. */
function countResources(graph: Graph): number {
  const resources = nodesOfKind(graph, 'resource').filter(({ missing, role }) => !missing && role !== 'close');
  if (resources.every(({ role, id }) => role === 'object' && !id.endsWith(']'))) return resources.length;
  const declared = resources.filter((node) => !isGroupVertex(node));
  return new Set(declared.map(({ id }) => printAddress(declarationOf(parseAddress(id))))).size;
}

export function summarise(analysis: Analysis): Summary {
  const { graph, subject, root, cycles, diagnostics } = analysis;
  const cyclesWithFixes = Math.min(MOST_CYCLES_FIXED, Math.ceil(NODES_FOR_CYCLE_FIXES / (graph.nodes.length + 1)));

  return {
    version: 1,
    status: statusOf(analysis),
    input: subject.kind,
    root,
    counts: {
      nodes: graph.nodes.length,
      edges: graph.edges.length,
      resources: countResources(graph),
      modules: modulePathsIn(graph).size,
    },
    cycles: cycles.map((cycle, i) => describeCycle(analysis, cycle, i < cyclesWithFixes)),
    dataSources: describeDataSources(analysis),
    findings: describeFindings(analysis),
    diagnostics: diagnostics
      .map(({ severity, message, code, span }) => ({ severity, message, code, location: placeOf(analysis, span) }))
      .sort(gravestFirst),
    impact: describeImpact(analysis),
    ...(subject.kind === 'plan' ? subject.describe(analysis) : {}),
  };
}
