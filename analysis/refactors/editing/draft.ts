import type { Files, Module, Span } from '../../../parser/index.js';
import { layOut } from './layout.js';
import { withLeadingComments } from './source-text.js';
import { editsBetween, editText, groupByFile, linesOf, type TextEdit } from './text-edits.js';

/** Edits being collected for one refactor. */
export interface Draft {
  readonly files: Files;
  readonly edits: TextEdit[];
  /** Addresses that the refactor has declared, each after its folder. */
  readonly taken: Set<string>;
  /** New local values, by the place of the block that will hold them. */
  readonly locals: Map<string, { readonly before: Span; readonly lines: string[] }>;
  /** Lines that a draft adds at the end of a block. */
  readonly additions: Map<string, TextEdit>;
}

export function createDraft(files: Files): Draft {
  return { files, edits: [], taken: new Set(), locals: new Map(), additions: new Map() };
}

export function slug(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .slice(0, 48)
    .replace(/^_+|_+$/g, '');
}

/** The first of `wanted` that is free after `prefix` in the module, or else the last with a number. */
export function freshName(draft: Draft, module: Module, prefix: string, ...wanted: readonly string[]): string {
  const names = wanted.map((name) => (/^\d/.test(name) ? `n${name}` : name || 'value'));
  const reserved = prefix === 'var.' ? /^(source|version|providers|count|for_each|lifecycle|depends_on|locals)$/ : /^$/;
  const isFree = (name: string): boolean =>
    !reserved.test(name) &&
    !module.declarations.has(prefix + name) &&
    !draft.taken.has(`${module.folder} ${prefix}${name}`);
  let name = names.find(isFree);
  for (let number = 2; name === undefined; number++) name = [`${names.at(-1) ?? ''}_${number}`].find(isFree);
  draft.taken.add(`${module.folder} ${prefix}${name}`);
  return name;
}

export function replace({ edits }: Draft, { file, start, end }: Span, text: string): void {
  if (!edits.some((edit) => edit.file === file && edit.start === start && edit.end === end && edit.text === text))
    edits.push({ file, start, end, text });
}

export function lineEnd(text: string, offset: number): number {
  const pattern = /\r?\n|$/g;
  pattern.lastIndex = offset;
  return pattern.exec(text)?.index ?? text.length;
}

/** Puts top-level code after a block, with a blank line between. */
export function insertAfter(draft: Draft, { file, end }: Span, code: string): void {
  const at = lineEnd(draft.files.get(file) ?? '', end);
  draft.edits.push({ file, start: at, end: at, text: `\n\n${code}` });
}

export function insertBefore(draft: Draft, span: Span, code: string): void {
  const { file, start } = withLeadingComments(draft.files, span);
  draft.edits.push({ file, start, end: start, text: `${code}\n\n` });
}

/** Removes a span, and its lines if it has them to itself. */
export function removeLines(draft: Draft, { file, start, end }: Span): void {
  const text = draft.files.get(file) ?? '';
  const first = Math.max(start && text.lastIndexOf('\n', start - 1) + 1, text.startsWith('\uFEFF') ? 1 : 0);
  const last = lineEnd(text, end);
  const isAlone = !text.slice(first, start).trim() && !text.slice(end, last).trim();
  const next = text.indexOf('\n', last) + 1 || text.length;
  replace(
    draft,
    isAlone
      ? { file, start: first, end: next }
      : { file, start, end: end + (/^[ \t]*/.exec(text.slice(end, last))?.[0].length ?? 0) },
    '',
  );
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
  return joined.map((edit, i) => {
    if (!isRemoval(edit) || joined[i + 1]?.start === edit.end || joined[i - 1]?.end === edit.start) return edit;
    const [before, after] = [
      text.slice(Math.max(0, edit.start - 200), edit.start),
      text.slice(edit.end, edit.end + 200),
    ];
    const blankBefore = /\n([ \t]*\r?\n)$/.exec(before)?.[1]?.length ?? 0;
    const blankAfter = /^[ \t]*\r?\n/.exec(after)?.[0].length ?? 0;
    if (blankAfter && (blankBefore || /(^\uFEFF?|\{\s*\n)$/.test(before)))
      return { ...edit, end: edit.end + blankAfter };
    return blankBefore && /^\s*(\}|$)/.test(after) && (joined[i - 1]?.end ?? 0) <= edit.start - blankBefore
      ? { ...edit, start: edit.start - blankBefore }
      : edit;
  });
}

/** In a file that `terraform fmt` would leave alone, it still would. In any other, only new lines are laid out. */
function finishFile(original: string, rawEdits: readonly TextEdit[], eol: string): string {
  const edits = closeGaps(original, rawEdits).map((edit) => ({ ...edit, text: edit.text.replaceAll('\n', eol) }));
  const edited = editText(original, edits);
  const tidy = layOut(edited);
  if (layOut(original) === original) return tidy;
  let growth = 0;
  const inserted = edits.map(({ start, end, text }) => ({
    start: start + growth,
    end: (growth += text.length - (end - start)) + end,
    text,
  }));
  const tidyLines = linesOf(tidy);
  let position = 0;
  return linesOf(edited)
    .map((line, i) => {
      const start = position;
      position += line.length;
      const isNew = inserted.some((range) => range.text.includes('\n') && range.start <= start && start < range.end);
      return isNew ? (tidyLines[i] ?? line) : line;
    })
    .join('');
}

export function finishDraft(draft: Draft): TextEdit[] {
  const { files } = draft;
  const all = { ...draft, edits: [...draft.edits, ...draft.additions.values()] };
  for (const { before, lines } of draft.locals.values()) insertBefore(all, before, `locals {\n${lines.join('\n')}\n}`);
  const groups = [...groupByFile(all.edits)];
  const eolOf = (text: string | undefined): string | undefined =>
    text?.includes('\n') ? (/^[^\n]*\r\n/.test(text) ? '\r\n' : '\n') : undefined;
  const usual = groups.map(([file]) => eolOf(files.get(file))).find(Boolean) ?? '\n';
  return editsBetween(
    files,
    new Map(
      groups.map(([file, edits]) => [file, finishFile(files.get(file) ?? '', edits, eolOf(files.get(file)) ?? usual)]),
    ),
  );
}
