import type { ReactNode } from 'react';
import type { TimedStep, TimelineReport } from '../../analysis/index.js';
import { ACTION_WORDS, type TimelineRow } from '../../analysis/view/timeline/index.js';
import { Band, Bar, Ending, Held, Sign, type Look } from './Bar.js';

const PLAIN: Look = { action: 'create', outcome: 'done' };

export interface TimelineKey {
  readonly label: string;
  /** Drawn along y = 0, from x = 0 to `width`. */
  readonly sample: ReactNode;
  readonly width: number;
}

/** Only what these rows show. */
export function timelineLegend(timeline: TimelineReport, rows: readonly TimelineRow[]): TimelineKey[] {
  const drawn = rows.flatMap(({ fold, steps }) => (fold ? [] : steps));
  const keys: TimelineKey[] = [];
  const add = (occurs: boolean, label: string, width: number, sample: ReactNode): void => {
    if (occurs) keys.push({ label, width, sample });
  };
  const isCritical = timeline.steps.some((step) => step.isCritical);
  add(isCritical, 'critical path', 22, <Bar from={1} to={21} look={{ ...PLAIN, isCritical: true }} />);
  for (const action of Object.keys(ACTION_WORDS) as TimedStep['action'][]) {
    const sample = (
      <>
        <Sign of={action} x={6} />
        <Bar from={15} to={35} look={{ ...PLAIN, action }} />
      </>
    );
    const occurs = drawn.some((step) => step.action === action);
    add(occurs, ACTION_WORDS[action], 36, sample);
  }
  for (const outcome of ['failed', 'unfinished'] as const) {
    const occurs = drawn.some((step) => step.outcome === outcome);
    add(occurs, outcome, 12, <Ending outcome={outcome} x={-2} />);
  }
  const [isHeld, isFolded] = [drawn.some(({ held }) => held), rows.some(({ fold }) => fold)];
  add(isHeld, 'held back by parallelism', 22, <Held from={1} to={22} />);
  add(isFolded, 'several steps', 22, <Band from={1} to={21} />);
  return keys;
}
