import type { TimedWait, TimelineReport } from '../diagnosis/index.js';
import type { MarkdownPen } from './markdown-pen.js';
import {
  freeWaitsSentence,
  hasFailedStep,
  pathRows,
  pathTitle,
  priceSentence,
  type PathRow,
} from './timeline-parts.js';

/** Where the run failed, the error matters and its times do not. */
export function timelineSections(pen: MarkdownPen, timeline: TimelineReport | undefined, place = ''): string[] {
  if (!timeline || hasFailedStep(timeline)) return [];
  const { code, prose, at, bullets } = pen;
  const rowLine = ({ start, length, address = '', remark }: PathRow): string =>
    `At ${start}, for **${length}**: ${[code(address), prose(remark)].filter(Boolean).join(' ')}`;
  const priceLine = (wait: TimedWait): string =>
    prose(`${priceSentence(timeline, wait)} ${wait.caution ?? ''}`.trim()) + at(wait.location);
  const rows = pathRows(timeline).map(rowLine);
  const prices = timeline.dependsOn.filter(({ seconds }) => seconds).map(priceLine);
  const notes = [freeWaitsSentence(timeline) ?? [], timeline.notes].flat();
  return [
    `### ${prose(timeline.headline)}${place && `,${place}`}`,
    ...(rows.length ? [`${pathTitle(timeline)}:`, ...bullets(rows)] : []),
    ...(prices.length ? ['What each `depends_on` added:', ...bullets(prices)] : []),
    ...notes.map(prose),
  ];
}
