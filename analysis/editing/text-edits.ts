import { diffArrays } from 'diff';
import { addToGroup, InputError, type Files, type Span } from '../../parser/index.js';

/** Replaces a span. A file that does not exist yet counts as empty. */
export interface TextEdit extends Span {
  readonly text: string;
}

export function groupByFile(edits: readonly TextEdit[]): Map<string, TextEdit[]> {
  const groups = new Map<string, TextEdit[]>();
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) addToGroup(groups, edit.file, edit);
  return groups;
}

/** `edits` are in order of position. */
export function editText(text: string, edits: readonly TextEdit[]): string {
  let [result, position] = ['', 0];
  for (const { file, start, end, text: inserted } of edits) {
    if (start < position || end < start || end > text.length) throw new InputError(`An edit does not fit ${file}.`);
    result += text.slice(position, start) + inserted;
    position = end;
  }
  return result + text.slice(position);
}

export function applyEdits(files: Files, edits: readonly TextEdit[]): Files {
  const edited = new Map(files);
  for (const [file, group] of groupByFile(edits)) edited.set(file, editText(files.get(file) ?? '', group));
  return edited;
}

export function changedPaths(before: Files, after: Files): string[] {
  return [...after].flatMap(([path, text]) => (before.get(path) === text ? [] : [path]));
}

export function removedPaths(before: Files, after: Files): string[] {
  return [...before.keys()].filter((path) => !after.has(path));
}

export function differingPaths(before: Files, after: Files): string[] {
  return [...changedPaths(before, after), ...removedPaths(before, after)];
}

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const shifted = (edit: TextEdit, by: number): TextEdit => ({
  ...edit,
  start: edit.start + by,
  end: edit.end + by,
});

/** Whole-line edits that turn one text into the other. */
export function lineEdits(file: string, old: string, current: string): TextEdit[] {
  const changes = diffArrays(linesOf(old), linesOf(current), { maxEditLength: 2000 });
  if (!changes) return [{ file, start: 0, end: old.length, text: current }];
  const edits: TextEdit[] = [];
  let position = 0;
  for (const { added, removed, value } of changes) {
    const [text, start] = [value.join(''), position];
    if (!added) position += text.length;
    if (!added && !removed) continue;
    const previous = edits.at(-1)?.end === start ? edits.pop() : undefined;
    edits.push({
      file,
      start: previous?.start ?? start,
      end: position,
      text: (previous?.text ?? '') + (added ? text : ''),
    });
  }
  return edits;
}

export function editsBetween(before: Files, after: Files): TextEdit[] {
  return changedPaths(before, after).flatMap((file) => lineEdits(file, before.get(file) ?? '', after.get(file) ?? ''));
}

export const overlap = (a: Span, b: Span): boolean => a.file === b.file && a.start < b.end && b.start < a.end;

/** An edit as it applies after others of the same text, none of which it overlaps. */
export function rebased(edit: TextEdit, earlier: readonly TextEdit[]): TextEdit {
  const ahead = earlier.filter(({ file, end }) => file === edit.file && end <= edit.start);
  return shifted(
    edit,
    ahead.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0),
  );
}

/** Where an offset in edited text stood before. Inserted text maps to the place of its edit. */
export function offsetBefore(edits: readonly TextEdit[], file: string, offset: number): number {
  let growth = 0;
  for (const { start, end, text } of edits.filter((edit) => edit.file === file)) {
    if (offset < start + growth) break;
    if (offset < start + growth + text.length) return start;
    growth += text.length - (end - start);
  }
  return offset - growth;
}
