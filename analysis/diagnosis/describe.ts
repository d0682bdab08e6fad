import { gravestFirst, type Edge, type Span } from '../../parser/index.js';
import { explainEdge, explainPossibility, type Cycle } from '../cycles/index.js';
import type { Finding } from '../findings/index.js';
import { impactOf, orderOf } from '../impact/index.js';
import { manualFix, toFix, type Fix } from '../refactors/index.js';
import { dataSourceTimings, type Hop } from '../timing/index.js';
import type { Analysis } from './analyse.js';
import { findingsIn, fixesOfCycle, tryFindingFix } from './remedies.js';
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
    sentence: explainEdge(analysis.files, edge),
    location: placeOf(analysis, sites[0] ?? (kind === 'provider' ? from.span : undefined)),
  };
}

export function describeFix(
  analysis: Analysis,
  { id, kind, title, summary, resolves, costs, migration, cut }: Fix,
): FixReport {
  return { id, kind, title, summary, resolves, costs, migration, cut: cut.map((edge) => describeEdge(analysis, edge)) };
}

function describeCycle(analysis: Analysis, cycle: Cycle, triesFixes: boolean): CycleReport {
  const { members, loop, certain, phase, reported } = cycle;
  const unexamined =
    analysis.terraform && !triesFixes
      ? 'Refactors for this cycle are worked out once the cycles before it are fixed.'
      : undefined;
  return {
    members,
    certain,
    phase,
    reported,
    path: loop.map(({ from }) => from.id),
    steps: loop.slice(0, MOST_STEPS).map((edge) => describeEdge(analysis, edge)),
    note: certain ? unexamined : explainPossibility(cycle),
    fixes: (triesFixes ? fixesOfCycle(analysis, cycle) : [manualFix(analysis.terraform?.examined, cycle)]).map((fix) =>
      describeFix(analysis, fix),
    ),
  };
}

const describeChain = (analysis: Analysis, chain: readonly Hop[]): LinkReport[] =>
  [...chain.slice(0, MOST_STEPS), ...chain.slice(MOST_STEPS).slice(-1)].map(({ node, span }) => ({
    node,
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
    const { rule, severity, node, message, span, chain = [] } = finding;
    return {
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
  const { terraform, graph } = analysis;
  if (!terraform) {
    const explanation = 'Cannot tell, because a graph has neither arguments nor edge kinds. Open the configuration.';
    return graph.nodes
      .filter(({ kind, id }) => kind === 'data' && !id.endsWith(')'))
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
  return dataSourceTimings(terraform.chosen, terraform.onCycles).map((timing) => {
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
  const { terraform } = analysis;
  const impact = terraform?.chosen.scenario.replace.length ? impactOf(terraform.chosen, terraform.steady) : undefined;
  return (
    impact && {
      ...impact,
      effects: impact.effects.map(({ span, ...effect }) => ({ ...effect, location: placeOf(analysis, span) })),
    }
  );
}

export function describeOrder(analysis: Analysis): OrderReport {
  const order = orderOf(analysis.graph);
  return {
    ...order,
    dependsOn: order.dependsOn.map(({ edge, lengthens }) => ({ ...describeEdge(analysis, edge), lengthens })),
  };
}

export function statusOf({ cycles, diagnostics }: Analysis): string {
  const certain = cycles.filter((cycle) => cycle.certain).length;
  if (cycles.length)
    return `${certain || `${cycles.length} possible`} ${(certain || cycles.length) === 1 ? 'cycle' : 'cycles'}`;
  return diagnostics.some(({ hidesEdges }) => hidesEdges) ? 'Cannot tell' : 'No cycles';
}

export function summarise(analysis: Analysis): Summary {
  const { graph, input, root, cycles, diagnostics } = analysis;
  const cyclesWithFixes = Math.min(MOST_CYCLES_FIXED, Math.ceil(NODES_FOR_CYCLE_FIXES / (graph.nodes.length + 1)));

  return {
    version: 1,
    status: statusOf(analysis),
    input,
    root,
    counts: {
      nodes: graph.nodes.length,
      edges: graph.edges.length,
      resources: graph.nodes.filter(({ kind }) => kind === 'resource').length,
      modules: new Set(graph.nodes.map(({ module }) => module).filter(Boolean)).size,
    },
    cycles: cycles.map((cycle, i) => describeCycle(analysis, cycle, i < cyclesWithFixes)),
    dataSources: describeDataSources(analysis),
    findings: describeFindings(analysis),
    diagnostics: diagnostics
      .map(({ severity, message, span }) => ({ severity, message, location: placeOf(analysis, span) }))
      .sort(gravestFirst),
    impact: describeImpact(analysis),
  };
}
