// What a branch does, as the start and the end of a pull request's comment.
import type { Summary } from '../diagnosis/index.js';
import { listed } from '../editing/index.js';
import { changeToMermaid } from './change-picture.js';
import type { MarkdownPen } from './markdown-pen.js';
import { edgeLines, lateReadLines } from './repository.js';
import {
  actionWord,
  briefPlace,
  causeLabel,
  isSelfEvident,
  changeCounts,
  changeEntriesOf,
  changesByRoot,
  isGrave,
  subjectOfEntry,
  type ChangeEntry,
} from './review.js';
import { edgeCounts, mendedByBranch, reviewNotes, UNSEEN_NOTE } from './review-notes.js';
import { where } from './wording.js';

/** Past this many entries, those that lose no object are folded. */
const MOST_UNFOLDED = 6;

function entryLine({ prose, code }: MarkdownPen, entry: ChangeEntry, hasRoots: boolean): string {
  const { change, roots } = entry;
  const head = `**${actionWord(change.action)}** ${prose(subjectOfEntry(entry) + (hasRoots ? ` in ${listed(roots, 3)}` : ''))}`;
  const place = code(where(change.firstCause.location));
  if (isSelfEvident(change)) return `${head} (${briefPlace(change, code)})`;
  return [`${head}:`, prose(entry.explanation), prose(causeLabel(change)), place].filter(Boolean).join(' ');
}

export const folded = (summary: string, paragraphs: readonly string[]): string[] =>
  paragraphs.length ? [`<details><summary>${summary}</summary>`, ...paragraphs, '</details>'] : [];

export function planSections(pen: MarkdownPen, summaries: readonly Summary[]): string[] {
  if (!summaries[0]?.since) return [];
  const byRoot = changesByRoot(summaries);
  const entries = changeEntriesOf(byRoot);
  const isFolded = ({ change }: { change: ChangeEntry['change'] }): boolean =>
    entries.length > MOST_UNFOLDED && !isGrave(change) && change.action !== 'forget';
  const lines = (some: readonly ChangeEntry[]): string[] =>
    pen.bullets(some.map((entry) => entryLine(pen, entry, summaries.length > 2)));
  const minor = byRoot.flatMap(([, changes]) => changes.filter((change) => isFolded({ change })));
  const mended = mendedByBranch(summaries);
  const hasCycles = summaries.some(({ cycles }) => cycles.length);
  return [
    ...(hasCycles ? ['### The plan'] : []),
    ...lines(entries.filter((entry) => !isFolded(entry))),
    ...folded(changeCounts(minor).replace(', nothing else changes', ''), lines(entries.filter(isFolded))),
    ...[...reviewNotes(summaries), ...summaries.flatMap(lateReadLines).map((line) => `${line}.`)]
      .slice(0, pen.room.entries)
      .map(pen.prose),
    ...(mended ? [`**Mends:** ${pen.prose(mended)}.`] : []),
  ];
}

export function edgeSections(pen: MarkdownPen, summaries: readonly Summary[]): string[] {
  if (!summaries[0]?.since) return [];
  const picture = changeToMermaid(summaries, pen.room);
  const edges = [
    ...pen.bullets(summaries.flatMap(edgeLines).map(pen.prose)),
    ...(picture ? ['```mermaid\n' + picture + '```'] : []),
  ];
  return [...folded(edgeCounts(summaries) || 'The loop', edges), `_${UNSEEN_NOTE}_`];
}
