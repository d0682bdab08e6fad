// What the head of the Diagnosis pane says beside the status.
import {
  counted,
  duration,
  entriesOf,
  errorEntriesOf,
  NONE_IN_SIGHT,
  withoutExplaining,
  type DiagnosticReport,
  type Summary,
} from '../../analysis/index.js';
import type { Diagnosed, InRoots, Simulated } from '../engine/index.js';
import type { ReviewAnswer } from './use-review.js';

/** Longer, it would push the report down. */
const MOST_RULES = 2;

export interface Attention {
  readonly severity: 'error' | 'warning';
  readonly count: number;
}

export const isUrgent = ({ severity }: DiagnosticReport, { about }: Summary): boolean =>
  severity === 'error' || (!!about.areWarningsUrgent && severity === 'warning');

/** Counts entries, as the lists below do. Gravest first. */
export function attentionIn(
  summary: Summary,
  inRoots: InRoots | undefined,
  answer: ReviewAnswer | undefined,
): Attention[] {
  // A cycle comes before all else, and Fix all needs the room.
  if (summary.verdict.kind === 'cycles') return [];
  const errors = errorEntriesOf([summary]);
  const entries = [
    ...errors.flatMap(({ error }) => (error.isMended ? [] : { severity: error.mayBeMended ? 'warning' : 'error' })),
    ...summary.diagnostics.filter((diagnostic) => isUrgent(diagnostic, summary)),
    ...entriesOf(withoutExplaining(summary, errors).findings).map(({ finding }) => finding),
    ...(inRoots?.findings ?? []),
    ...(answer?.review?.severities ?? []).map((severity) => ({ severity })),
  ];
  return (['error', 'warning'] as const)
    .map((severity) => ({ severity, count: entries.filter((entry) => entry.severity === severity).length }))
    .filter(({ count }) => count > 0);
}

function mendedWords({ mended }: Simulated): string {
  if (mended.length <= MOST_RULES)
    return mended.map(({ rule, places }) => `${rule} in ${counted(places, 'place')}`).join(' and ');
  const total = mended.reduce((sum, { places }) => sum + places, 0);
  return `findings in ${counted(total, 'place')}`;
}

function outcomeOf(
  simulation: Simulated,
  { status, cycles, reported, timeline }: Summary,
  answer: ReviewAnswer | undefined,
): string {
  const isAsBefore = simulation.statusBefore === status;
  if (isAsBefore && timeline?.actualSeconds !== undefined) return `The run takes ${duration(timeline.seconds)}.`;
  if (isAsBefore && simulation.mended.length) return `It mends ${mendedWords(simulation)}.`;
  const spared = answer?.review?.spared;
  if (isAsBefore && spared) return `It keeps ${counted(spared, 'object')} from being destroyed.`;
  if (isAsBefore && reported?.some(({ suspects }) => suspects)) return 'Only a new run shows whether it helps.';
  if (isAsBefore && simulation.steps.some(({ move }) => move)) return 'Nothing is moved until you apply it.';
  if (isAsBefore && !cycles.length) return answer ? 'It mends no finding.' : '';
  return `Before: ${simulation.statusBefore.toLowerCase()}.`;
}

export function subtitleOf({ summary, simulation }: Diagnosed, answer: ReviewAnswer | undefined): string {
  const isUnsure = summary.verdict.kind === 'cannot-tell';
  if (!simulation) return isUnsure && !summary.about.noGraph ? NONE_IN_SIGHT : summary.about.caption;
  const isNews = isUnsure && simulation.statusBefore !== summary.status;
  return `Simulated. ${outcomeOf(simulation, summary, answer)}${isNews ? ' No cycle is in sight now.' : ''}`;
}
