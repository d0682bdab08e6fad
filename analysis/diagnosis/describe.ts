import { gravestFirst, type Edge } from '../../parser/index.js';
import {
  explainPossibility,
  isAmongMoves,
  isBetweenRoots,
  isBetweenStates,
  isThroughChecks,
  writtenAmong,
  type Cycle,
} from '../cycles/index.js';
import type { Finding } from '../findings/index.js';
import { orderOf } from '../impact/index.js';
import { countsOf } from './about.js';
import type { Analysis } from './analysis.js';
import { cycleId } from './cycle-id.js';
import { findingsIn } from './findings.js';
import { hasInstances } from './instances.js';
import { describeChain, describeEdge, MOST_STEPS, placeOf } from './places.js';
import { describePrinted } from './printed/index.js';
import { timedOrderOf } from './printed/timed-order.js';
import type { CycleReport, Diagnosis, FindingReport, OrderReport, StepReport, Summary } from './report.js';
import { statusLine, verdictOf } from './verdict.js';

function describeCycle(analysis: Analysis, cycle: Cycle): CycleReport {
  const { members, loop, certain, phase, reported } = cycle;
  const stepsOf = (edges: readonly Edge[]): StepReport[] =>
    edges.slice(0, MOST_STEPS).map((edge) => describeEdge(analysis, edge));
  return {
    id: cycleId(cycle),
    isBetweenRoots: isBetweenRoots(cycle) || undefined,
    isBetweenStates: isBetweenStates(cycle) || undefined,
    through: isAmongMoves(cycle) ? 'moves' : isThroughChecks(cycle) ? 'checks' : undefined,
    members,
    certain,
    phase,
    reported,
    path: loop.map(({ from }) => from.id),
    steps: stepsOf(loop),
    written: loop.length ? undefined : stepsOf(writtenAmong(analysis.graph, cycle)),
    note: certain ? undefined : explainPossibility(cycle),
    fixes: [],
  };
}

export function describeFinding(analysis: Analysis, finding: Finding): FindingReport {
  const { id, rule, severity, node, message, span, needs, group } = finding;
  const location = placeOf(analysis, span);
  const chain = describeChain(analysis, finding.chain ?? []);
  return { id, rule, severity, node, message, location, chain, needs, group, fixes: [] };
}

export function describeOrder(analysis: Analysis): OrderReport {
  const order = orderOf(analysis.graph, (node) => hasInstances(analysis, node));
  const timed = timedOrderOf(analysis);
  const dependsOn = order.dependsOn.map(({ edge, ...verdict }) => {
    const seconds = timed?.secondsOf(edge);
    const byTime = seconds === undefined ? undefined : { seconds, lengthens: seconds > 0 };
    return { ...describeEdge(analysis, edge), ...verdict, ...byTime };
  });
  return { ...order, ...(timed && { longestChain: timed.chain, seconds: timed.seconds }), dependsOn };
}

/** Without any fix, since those are slow to prove: `withFixes` adds the ones that are shown. */
export function summarise(analysis: Analysis): Summary {
  const { subject, root, cycles, diagnostics } = analysis;
  const verdict = verdictOf(analysis);
  const described = subject.describe(analysis);
  return {
    version: 1,
    status: statusLine(verdict),
    verdict,
    input: subject.name,
    root,
    counts: countsOf(analysis),
    cycles: cycles.map((cycle) => describeCycle(analysis, cycle)),
    ...described,
    ...describePrinted(analysis, described.dataSources),
    findings: findingsIn(analysis).map((finding) => describeFinding(analysis, finding)),
    diagnostics: diagnostics
      .map(({ span, ...diagnostic }) => ({ ...diagnostic, location: placeOf(analysis, span) }))
      .sort(gravestFirst),
  };
}

/** With the whole graph and its order. */
export function withGraph(summary: Summary, analysis: Analysis): Diagnosis {
  const { graph, locate } = analysis;
  const order = describeOrder(analysis);
  const empty = new Set(order.withoutInstances);
  return {
    ...summary,
    nodes: graph.nodes.map(({ id, kind, span, missing }) => ({
      id,
      kind,
      location: span && locate(span),
      missing,
      hasInstances: empty.has(id) ? false : undefined,
    })),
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
    order,
  };
}
