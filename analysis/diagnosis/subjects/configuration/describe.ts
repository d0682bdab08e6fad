import { REPLACEMENT_RULES } from '../../../findings/index.js';
import { impactOf, type Effect } from '../../../impact/index.js';
import { dataSourceTimings } from '../../../predict/index.js';
import { aboutGraph } from '../../about.js';
import type { Analysis, Evaluated, SubjectSummary } from '../../analysis.js';
import { findingsIn } from '../../findings.js';
import { describeChain, locateSpan, placeOf } from '../../places.js';
import type { DataSourceReport, ImpactReport, ReaderReport } from '../../report.js';
import type { Reader } from './readers.js';

function describeDataSources(analysis: Analysis, { chosen, onCycles }: Evaluated): DataSourceReport[] {
  return dataSourceTimings(chosen, onCycles).map((timing) => {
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
      location: placeOf(analysis, analysis.graph.byId.get(timing.id)?.span),
    };
  });
}

const describeEffects = (analysis: Analysis, effects: readonly Effect[]): ImpactReport['effects'] =>
  effects.map(({ span, ...effect }) => ({ ...effect, location: placeOf(analysis, span) }));

function describeReader(analysis: Analysis, { reads, effects, ...reader }: Reader): ReaderReport {
  return {
    ...reader,
    reads: reads.map(({ span, ...read }) => ({ ...read, location: locateSpan(analysis, span) })),
    effects: describeEffects(analysis, effects),
  };
}

function describeImpact(
  analysis: Analysis,
  evaluated: Evaluated,
  readers: readonly Reader[],
): ImpactReport | undefined {
  const { chosen, firstApply, steady } = evaluated;
  if (chosen === firstApply || chosen === steady) return undefined;
  const impact = impactOf(chosen, steady);
  // A module without source has its own place among the effects.
  const hasGap = analysis.diagnostics.some(({ hidesEdges, code }) => hidesEdges && code !== 'missing-source');
  const failing = findingsIn(analysis).filter(({ rule }) => REPLACEMENT_RULES.some(({ name }) => name === rule));
  return {
    ...impact,
    effects: describeEffects(analysis, impact.effects),
    isPartial: hasGap || chosen.configuration.missingReferences.length > 0,
    failures: failing.map(({ node, rule, id, isCertain }) => ({ id: node, rule, finding: id, certain: !!isCertain })),
    readers: readers.map((reader) => describeReader(analysis, reader)),
  };
}

export function describeConfiguration(
  analysis: Analysis,
  evaluated: Evaluated,
  readers: readonly Reader[],
): SubjectSummary {
  const hasReadTimes = !analysis.options.skipsReadTimes;
  return {
    about: { ...aboutGraph(analysis), hasReadTimes, scenario: evaluated.chosen.scenario.start },
    dataSources: hasReadTimes ? describeDataSources(analysis, evaluated) : [],
    impact: describeImpact(analysis, evaluated, readers),
  };
}
