import { impactOf } from '../../../impact/index.js';
import { dataSourceTimings } from '../../../predict/index.js';
import { aboutGraph } from '../../about.js';
import type { Analysis, Evaluated, SubjectSummary } from '../../analysis.js';
import { describeChain, placeOf } from '../../places.js';
import type { DataSourceReport, ImpactReport } from '../../report.js';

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

function describeImpact(analysis: Analysis, { chosen, firstApply, steady }: Evaluated): ImpactReport | undefined {
  if (chosen === firstApply || chosen === steady) return undefined;
  const impact = impactOf(chosen, steady);
  const effects = impact.effects.map(({ span, ...effect }) => ({ ...effect, location: placeOf(analysis, span) }));
  // A module without source has its own place among the effects.
  const hasGap = analysis.diagnostics.some(({ hidesEdges, code }) => hidesEdges && code !== 'missing-source');
  return { ...impact, effects, isPartial: hasGap || chosen.configuration.missingReferences.length > 0 };
}

export function describeConfiguration(analysis: Analysis, evaluated: Evaluated): SubjectSummary {
  return {
    about: { ...aboutGraph(analysis), hasReadTimes: true, scenario: evaluated.chosen.scenario.start },
    dataSources: describeDataSources(analysis, evaluated),
    impact: describeImpact(analysis, evaluated),
  };
}
