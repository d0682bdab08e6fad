import type { TimelineReport } from '../analysis/index.js';
import { hiddenIn, rowsOf, sortSteps } from '../analysis/view/timeline/index.js';
import { timelinePoster } from '../picture/timeline/poster.js';
import { lightTheme } from './light-theme.js';

/** The picture that the page exports, and what it has no row for. */
export function drawTimeline(timeline: TimelineReport, isUnfolded = false): { text: string; hidden?: string } {
  const rows = rowsOf(sortSteps(timeline.steps, isUnfolded));
  return { text: `${timelinePoster(timeline, rows, [], lightTheme).svg}\n`, hidden: hiddenIn(rows) };
}
