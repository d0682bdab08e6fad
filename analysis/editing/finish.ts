import { remembered, type Files } from '../../parser/index.js';
import { insertBefore, type EditBuilder } from './edit-builder.js';
import { layOut, layoutBreaks } from './layout.js';
import { editText, groupByFile, lineEdits, linesOf, shifted, type TextEdit } from './text-edits.js';

/** Whole top-level blocks, with the edits inside them. Laying out no more keeps a fix's cost apart from its file's size. */
interface Stretch {
  readonly start: number;
  end: number;
  readonly edits: TextEdit[];
}

/** Joins neighbouring removals, and takes along the blank line that they would leave doubled or dangling. */
function closeGaps(text: string, edits: readonly TextEdit[]): TextEdit[] {
  const isRemoval = (edit: TextEdit | undefined): edit is TextEdit =>
    edit?.text === '' &&
    /^[\n\uFEFF]?$/.test(text[edit.start - 1] ?? '') &&
    (text[edit.end - 1] === '\n' || edit.end === text.length);
  const joined: TextEdit[] = [];
  for (const edit of edits) {
    const previous = joined.at(-1);
    if (isRemoval(edit) && isRemoval(previous) && !text.slice(previous.end, edit.start).trim())
      joined[joined.length - 1] = { ...previous, end: edit.end };
    else joined.push(edit);
  }
  const followsGap = (edit: TextEdit): boolean =>
    /(\{\s*|\n\r?)\n$/.test(text.slice(Math.max(0, edit.start - 200), edit.start));
  return joined.map((edit, i) => {
    const previous = joined[i - 1];
    // What is added to a block that has been emptied, or after a blank line, needs no blank line above it.
    if (isRemoval(previous) && previous.end === edit.start && followsGap(previous))
      return { ...edit, text: edit.text.replace(/^\r?\n/, '') };
    if (!isRemoval(edit) || joined[i + 1]?.start === edit.end || previous?.end === edit.start) return edit;
    const [before, after] = [
      text.slice(Math.max(0, edit.start - 200), edit.start),
      text.slice(edit.end, edit.end + 200),
    ];
    const blankBefore = /\n([ \t]*\r?\n)$/.exec(before)?.[1]?.length ?? 0;
    const blankAfter = /^[ \t]*\r?\n/.exec(after)?.[0].length ?? 0;
    if (blankAfter && (blankBefore || /(^\uFEFF?|[{[]\s*\n)$/.test(before)))
      return { ...edit, end: edit.end + blankAfter };
    return blankBefore && /^\s*([\]}]|$)/.test(after) && (previous?.end ?? 0) <= edit.start - blankBefore
      ? { ...edit, start: edit.start - blankBefore }
      : edit;
  });
}

/** How the text's first line ends. */
function eolOf(text = ''): string | undefined {
  const end = text.indexOf('\n');
  if (end < 0) return undefined;
  return text[end - 1] === '\r' ? '\r\n' : '\n';
}

function stretchesOf(breaks: readonly number[], edits: readonly TextEdit[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const edit of edits) {
    const start = breaks.slice(0, -1).findLast((offset) => offset <= edit.start) ?? 0;
    const end = breaks.find((offset) => offset > edit.start && offset >= edit.end) ?? edit.end;
    const previous = stretches.at(-1);
    if (previous && start <= previous.end) {
      previous.end = Math.max(previous.end, end);
      previous.edits.push(edit);
    } else stretches.push({ start, end, edits: [edit] });
  }
  return stretches;
}

/** In blocks that `terraform fmt` would leave alone, it still would. In any others, only new lines are laid out. */
function editAndLayOut(original: string, edits: readonly TextEdit[]): string {
  const edited = editText(original, edits);
  const tidy = layOut(edited);
  if (layOut(original) === original) return tidy;

  let growth = 0;
  const newLines = edits.flatMap(({ start, end, text }) => {
    const at = start + growth;
    growth += text.length - (end - start);
    return text.includes('\n') ? { start: at, end: at + text.length } : [];
  });
  const tidyLines = linesOf(tidy);
  let position = 0;
  const lines = linesOf(edited).map((line, i) => {
    const isNew = newLines.some(({ start, end }) => start <= position && position < end);
    position += line.length;
    return isNew ? (tidyLines[i] ?? line) : line;
  });
  return lines.join('');
}

function finishFile(
  files: Files,
  file: string,
  breaks: readonly number[],
  rawEdits: readonly TextEdit[],
  eol: string,
): TextEdit[] {
  const text = files.get(file) ?? '';
  const eolAt = (offset: number): string => eolOf(text.slice(offset && text.lastIndexOf('\n', offset - 1) + 1)) ?? eol;
  const edits = closeGaps(text, rawEdits).map((edit) => ({
    ...edit,
    text: edit.text.replaceAll('\n', eolAt(edit.start)),
  }));
  return stretchesOf(breaks, edits).flatMap(({ start, end, edits: inside }) => {
    const original = text.slice(start, end);
    const finished = editAndLayOut(
      original,
      inside.map((edit) => shifted(edit, -start)),
    );
    return lineEdits(file, original, finished).map((edit) => shifted(edit, start));
  });
}

/** What was collected, as whole-line edits, laid out and with the line ends of their files. Builders of the same files may share `breaks`. */
export function finishEdits(builder: EditBuilder, breaks = new Map<string, number[]>()): TextEdit[] {
  const { files } = builder;
  const all = { ...builder, edits: [...builder.edits, ...builder.additions.values()] };
  for (const { before, lines } of builder.locals.values())
    insertBefore(all, before, `locals {\n${lines.join('\n')}\n}`);
  const groups = [...groupByFile(all.edits)];
  const usual = groups.map(([file]) => eolOf(files.get(file))).find(Boolean) ?? '\n';
  return groups.flatMap(([file, edits]) => {
    const ofFile = remembered(breaks, file, () => layoutBreaks(files.get(file) ?? ''));
    return finishFile(files, file, ofFile, edits, eolOf(files.get(file)) ?? usual);
  });
}
