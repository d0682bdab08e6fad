// Removes code together with the comments that are about it, which would else be left to describe something else.
import { within, type Files, type Range, type Span } from '../../parser/index.js';
import { lineEnd, removeLines, replace, type EditBuilder } from './edit-builder.js';
import { commentsIn, sourceText, withLeadingComments } from './source-text.js';

/** A heading's rule, an order to a linter, or code that is switched off: none is about the line below. */
const STANDS_ALONE =
  /^(#|\/\/)\s*([#=*/_~-]{4,}|(tflint|checkov|tfsec|trivy|bridgecrew|nosemgrep|unknot)\b|[\w-]+\s*=\s|[\]}],?\s*$)/;

const ONLY_A_COMMA = /^[ \t]*,[ \t]*$/;
const UP_TO_COMMA = /^(\s|(#|\/\/)[^\n]*\n|\/\*([^*]|\*(?!\/))*\*\/)*,/;
const REST_OF_LINE = /^[ \t]*,?[ \t]*((#|\/\/).*|\/\*.*\*\/[ \t]*)?$/;

export const isDirective = (comment: string): boolean => /^(#|\/\/)\s*(tflint|checkov|tfsec|trivy)\b/.test(comment);

/** The comments that go with some code. */
interface Notes {
  readonly above: readonly Span[];
  readonly beside: string | undefined;
  /** The code with those comments, and any comma after it. */
  readonly extent: Span;
}

/** Undefined for code that shares a line with other code. */
function notesOn(files: Files, span: Span, takesAbove: boolean): Notes | undefined {
  const text = files.get(span.file) ?? '';
  const end = lineEnd(text, span.end);
  const rest = REST_OF_LINE.exec(text.slice(span.end, end));
  if (
    !rest ||
    text
      .slice(text.lastIndexOf('\n', span.start - 1) + 1, span.start)
      .replace('\uFEFF', '')
      .trim()
  )
    return undefined;
  const leading = takesAbove ? commentsIn(files, { ...withLeadingComments(files, span), end: span.start }) : [];
  const isBlock = text[span.end - 1] === '}' && /^\w+\s+"/.test(text.slice(span.start, span.end));
  const stays = (comment: Span): boolean => {
    const words = sourceText(files, comment);
    return STANDS_ALONE.test(words) && !(isBlock && isDirective(words));
  };
  const above = leading.slice(leading.findLastIndex(stays) + 1);
  return { above, beside: rest[1], extent: { file: span.file, start: above[0]?.start ?? span.start, end } };
}

/** Removes an argument or a block. */
export function removeWithComments(builder: EditBuilder, span: Span): void {
  removeLines(builder, notesOn(builder.files, span, true)?.extent ?? span);
}

/** A comment that speaks of several items stays while another follows. */
function notesOnItem(files: Files, item: Span): Notes | undefined {
  const text = files.get(item.file) ?? '';
  const next = text.slice(lineEnd(text, item.end), lineEnd(text, item.end) + 200);
  if (/^\s*,/.test(next)) return undefined;
  const endsRun = /^\r?\n[ \t]*(\r?\n|#|\/\/|\/\*|[\]}])/.test(next);
  const above = sourceText(files, { ...withLeadingComments(files, item), end: item.start });
  return notesOn(files, item, endsRun || !/\b(these|both|all|following)\b/i.test(above));
}

/** `code` with the comments that `removeFromList` takes along with `item`. Code of several lines has them all above it. */
export function withCommentsOf(files: Files, item: Span, code: string): string {
  const { above = [], beside } = notesOnItem(files, item) ?? {};
  const lines = above.map((comment) => sourceText(files, comment));
  if (!beside) return [...lines, code].join('\n');
  return [...lines, ...(code.includes('\n') ? [beside, code] : [`${code} ${beside}`])].join('\n');
}

/** Removes items that stand side by side, with the comma after them. */
function removeWithComma(builder: EditBuilder, items: Span): void {
  const notes = notesOnItem(builder.files, items);
  const text = builder.files.get(items.file) ?? '';
  const gap = UP_TO_COMMA.exec(text.slice(items.end))?.[0] ?? '';
  const end = items.end + gap.length;
  if (notes && end <= notes.extent.end) return removeLines(builder, notes.extent);
  if (!gap || ONLY_A_COMMA.test(gap)) return removeLines(builder, { ...items, end });
  removeLines(builder, items);
  removeLines(builder, { file: items.file, start: end - 1, end });
}

/** All between the brackets, where the items are all that stands there and share their line. */
function wholeInside(text: string, items: Span): Span | undefined {
  const before = /[{[]( *)$/.exec(text.slice(Math.max(0, items.start - 80), items.start))?.[1];
  const after = /^( *,? *)[}\]]/.exec(text.slice(items.end, items.end + 80))?.[1];
  if (before === undefined || after === undefined) return undefined;
  return { ...items, start: items.start - before.length, end: items.end + after.length };
}

/** Removes the items of a list, or the pairs of an object, that hold any of `ranges`. */
export function removeFromList(
  builder: EditBuilder,
  file: string,
  items: readonly Range[],
  ranges: readonly Range[],
): void {
  const text = builder.files.get(file) ?? '';
  const isGone = (item: Range): boolean => ranges.some((range) => within(range, item));
  const areSideBySide = (a: Range, b: Range): boolean => ONLY_A_COMMA.test(text.slice(a.end, b.start));
  const lastKept = items.findLast((item) => !isGone(item));
  const stretches: Span[] = [];
  for (const item of items.filter(isGone)) {
    const previous = stretches.at(-1);
    if (previous && areSideBySide(previous, item)) stretches[stretches.length - 1] = { ...previous, end: item.end };
    else stretches.push({ file, start: item.start, end: item.end });
  }
  for (const stretch of stretches) {
    const inside = wholeInside(text, stretch);
    // At the end of a list on one line, it is the comma before them that is left over.
    if (lastKept && areSideBySide(lastKept, stretch)) replace(builder, { ...stretch, start: lastKept.end }, '');
    else if (inside) replace(builder, inside, '');
    else removeWithComma(builder, stretch);
  }
}
