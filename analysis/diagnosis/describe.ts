import { gravestFirst } from '../../parser/index.js';
import { explainPossibility, isBetweenRoots, isBetweenStates, type Cycle } from '../cycles/index.js';
import type { Finding } from '../findings/index.js';
import { orderOf } from '../impact/index.js';
import { countsOf } from './about.js';
import type { Analysis } from './analysis.js';
import { findingsIn } from './findings.js';
import { describeChain, describeEdge, locateSpan, MOST_STEPS, placeOf } from './places.js';
import type { CycleReport, Diagnosis, FindingReport, OrderReport, Summary } from './report.js';
import { statusLine, verdictOf } from './verdict.js';

export const cycleId = ({ members }: Pick<Cycle, 'members'>): string => `cycle:${members.toSorted().join(',')}`;

function describeCycle(analysis: Analysis, cycle: Cycle): CycleReport {
  const { members, loop, certain, phase, reported } = cycle;
  return {
    id: cycleId(cycle),
    isBetweenRoots: isBetweenRoots(cycle) || undefined,
    isBetweenStates: isBetweenStates(cycle) || undefined,
    members,
    certain,
    phase,
    reported,
    path: loop.map(({ from }) => from.id),
    steps: loop.slice(0, MOST_STEPS).map((edge) => describeEdge(analysis, edge)),
    note: certain ? undefined : explainPossibility(cycle),
    fixes: [],
  };
}

function describeFinding(analysis: Analysis, finding: Finding): FindingReport {
  const { id, rule, severity, node, message, span, chain = [] } = finding;
  const location = locateSpan(analysis, span);
  return { id, rule, severity, node, message, location, chain: describeChain(analysis, chain), fixes: [] };
}

export function describeOrder(analysis: Analysis): OrderReport {
  const order = orderOf(analysis.graph);
  return {
    ...order,
    dependsOn: order.dependsOn.map(({ edge, lengthens }) => ({ ...describeEdge(analysis, edge), lengthens })),
  };
}

/** Without any fix, since those are slow to prove: `withFixes` adds the ones that are shown. */
export function summarise(analysis: Analysis): Summary {
  const { subject, root, cycles, diagnostics } = analysis;
  const verdict = verdictOf(analysis);
  return {
    version: 1,
    status: statusLine(verdict),
    verdict,
    input: subject.name,
    root,
    counts: countsOf(analysis),
    cycles: cycles.map((cycle) => describeCycle(analysis, cycle)),
    ...subject.describe(analysis),
    findings: findingsIn(analysis).map((finding) => describeFinding(analysis, finding)),
    diagnostics: diagnostics
      .map(({ span, ...diagnostic }) => ({ ...diagnostic, location: placeOf(analysis, span) }))
      .sort(gravestFirst),
  };
}

/** With the whole graph and its order. */
export function withGraph(summary: Summary, analysis: Analysis): Diagnosis {
  const { graph, locate } = analysis;
  return {
    ...summary,
    nodes: graph.nodes.map(({ id, kind, span, missing }) => ({ id, kind, location: span && locate(span), missing })),
    edges: graph.edges.map(({ from, to, kind, sites, unconfirmed }) => ({
      from: from.id,
      to: to.id,
      kind,
      unconfirmed,
      sites: sites.map((site) => {
        const { file, line, column } = locate(site);
        return { file, line, column, attribute: site.attribute };
      }),
    })),
    order: describeOrder(analysis),
  };
}
