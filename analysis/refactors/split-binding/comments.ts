import { tokenize, type Range, type Span } from '../../../parser/index.js';
import { commentsIn, isDirective, sourceText, withLeadingComments } from '../../editing/index.js';
import { trailingComment, type Entry, type Inline } from './entries.js';
import type { Place } from './place.js';

/** An inline part with the comments above it and after it, which move with it. */
export function extentOf(place: Place, part: Inline): Span {
  const { files } = place.run.configuration;
  const comment = trailingComment(place, part.end);
  const end = comment ? (files.get(part.file) ?? '').indexOf(comment, part.end) + comment.length : part.end;
  return { ...withLeadingComments(files, part), end };
}

/** The index of the entry that a comment describes: the one that it follows on its line, stands above, or stands in. */
function describedEntry(text: string, comment: Range, entries: readonly Entry[]): number {
  const endsOnItsLine = ({ end }: Range): boolean =>
    end <= comment.start && !text.slice(end, comment.start).includes('\n');
  const comesNext = ({ start }: Range): boolean =>
    comment.end <= start &&
    tokenize(text.slice(comment.end, start)).every(({ kind }) => kind === 'comment' || kind === 'end');
  const tests: ((entry: Entry) => boolean)[] = [
    ({ range, element }) => endsOnItsLine(element ?? range),
    ({ element }) => !!element && comesNext(element),
    ({ range }) => comment.start < range.end,
  ];
  return tests.map((test) => entries.findIndex(test)).find((index) => index >= 0) ?? entries.length - 1;
}

/** The comments of the parts, for each entry. */
export function commentsFor(place: Place, parts: readonly Inline[], entries: readonly Entry[]): string[][] {
  const { files } = place.run.configuration;
  const groups = entries.map((): string[] => []);
  for (const comment of parts.flatMap((part) => commentsIn(files, extentOf(place, part)))) {
    const words = sourceText(files, comment);
    const index = describedEntry(files.get(comment.file) ?? '', comment, entries);
    const described = entries[index];
    // An order to a linter above a block holds for every rule that is made of it.
    const isForAll = isDirective(words) && !!described && comment.end <= described.range.start;
    entries.forEach((entry, i) => {
      if (i === index || (isForAll && entry.range === described.range)) groups[i]?.push(words);
    });
  }
  return groups;
}
