import { withoutInstanceKeys } from '../../../../parser/index.js';
import type { PlanOutline } from '../../../../parser/plan/index.js';
import type { ApplyGraph, Origins } from '../../../apply-graph/index.js';
import { counted } from '../../../editing/index.js';
import type { Analysis, SubjectSummary } from '../../analysis.js';
import { deferredIn, describeChanges, describeRead } from '../../changes/describe-changes.js';
import { placeOf } from '../../places.js';
import type { ChangeReport, DataSourceReport } from '../../report.js';

function readsOf(
  analysis: Analysis,
  { run, graph: applied }: ApplyGraph,
  outline: PlanOutline,
  changes: readonly ChangeReport[],
): DataSourceReport[] {
  const deferred = deferredIn(changes);
  const stored = new Set(outline.objects.map(({ address }) => withoutInstanceKeys(address)));
  // The state of a targeted plan also has what an earlier run has read.
  const wasRead = (id: string): boolean =>
    stored.has(id) && (!run.targets.length || applied.byId.has(`${id} (expand)`));
  return run.wiring.graph.nodes
    .filter(({ kind, id }) => kind === 'data' && (deferred.has(id) || wasRead(id)))
    .map(({ id, span }) => ({ ...describeRead(id, deferred.get(id)), location: placeOf(analysis, span) }));
}

export function describePlan(
  analysis: Analysis,
  outline: PlanOutline,
  applied: ApplyGraph,
  origins: Origins,
): SubjectSummary {
  const { changes, plan } = describeChanges(analysis, applied.run, origins);
  return {
    about: {
      caption: `In a plan of ${counted(changes.length, 'change')}.`,
      place: 'in the plan',
      hasReadTimes: true,
      areWarningsUrgent: true,
    },
    changes,
    plan,
    dataSources: readsOf(analysis, applied, outline, changes),
  };
}
