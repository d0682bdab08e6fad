import {
  within,
  type Block,
  type Declaration,
  type Files,
  type Module,
  type SourceFile,
  type Span,
} from '../../../parser/index.js';
import { createEditBuilder, removeLines, replace, type EditBuilder } from '../edit-builder.js';
import { finishEdits } from '../finish.js';
import { blockText, sourceText, withComments } from '../source-text.js';
import { applyEdits, shifted } from '../text-edits.js';
import { isManaged, type Selection } from './selection.js';

/** A top-level block, and what becomes of it. */
export interface Piece {
  readonly block: Block;
  /** With its comments. */
  readonly span: Span;
  /** One, but any number in `locals`, and none in a block such as `moved`. */
  readonly declarations: readonly Declaration[];
  readonly stays: boolean;
  readonly goes: boolean;
  /** The comments above it that head a run of blocks, all of which leave. */
  readonly heading?: Span;
}

/** Comments at the top of a file may be about the file, such as its licence, and stay unless all of it leaves. */
function withHeadings(text: string, pieces: readonly Piece[], isReplaced: (piece: Piece) => boolean): Piece[] {
  const gaps = pieces.map(({ span }, i) => {
    const from = pieces[i - 1]?.span.end ?? 0;
    const gap = text.slice(from, span.start);
    return { file: span.file, start: from + gap.length - gap.trimStart().length, end: from + gap.trimEnd().length };
  });
  const isHeaded = (i: number): boolean => (gaps[i]?.start ?? 0) < (gaps[i]?.end ?? 0);
  return pieces.map((piece, i) => {
    const heading = gaps[i];
    if (!heading || !isHeaded(i)) return piece;
    const next = i ? pieces.findIndex((_, later) => later > i && isHeaded(later)) : -1;
    const run = pieces.slice(i, next < 0 ? undefined : next);
    return run.every((each) => !each.stays && !isReplaced(each)) ? { ...piece, heading } : piece;
  });
}

export function piecesOf(
  files: Files,
  module: Module,
  { first, second }: Selection,
  records: ReadonlySet<Block>,
  isGuarded: boolean,
): Piece[] {
  const ofFile = ({ path, text, parsed }: SourceFile): Piece[] => {
    const inFile = [...module.declarations.values()].filter(({ span, check }) => span.file === path && !check);
    const pieces = parsed.blocks.map((block) => {
      const declarations = inFile.filter(({ span }) => within(span, block));
      const stays = declarations.length ? declarations.some((each) => first.has(each)) : !records.has(block);
      const goes = records.has(block) || declarations.some((each) => second.has(each));
      return { block, span: withComments(files, block), declarations, stays, goes };
    });
    return withHeadings(text, pieces, ({ declarations }) => isGuarded && declarations.some(isManaged));
  };
  return module.files.flatMap(ofFile);
}

/** Removes from a `locals` block the values that a root does not have. */
export function dropLocals(builder: EditBuilder, { declarations }: Piece, kept: ReadonlySet<Declaration>): void {
  for (const each of declarations) if (!kept.has(each)) removeLines(builder, withComments(builder.files, each.span));
}

/** Takes a block out of the first root. A `removed` block keeps an apply that comes too early from destroying its objects. */
export function takeOut(builder: EditBuilder, { span, heading, declarations }: Piece, isGuarded: boolean): void {
  const managed = isGuarded ? declarations.find(isManaged) : undefined;
  if (heading) removeLines(builder, heading);
  if (managed)
    replace(builder, span, blockText('removed', [`from = ${managed.address}`], ['lifecycle {\ndestroy = false\n}']));
  else removeLines(builder, span);
}

/** A block's text after the edits that `edit` makes inside it. */
export function carriedText(files: Files, { span, heading }: Piece, edit: (builder: EditBuilder) => void): string {
  const whole = createEditBuilder(files);
  edit(whole);
  const { file, start, end } = span;
  const alone = new Map([[file, (files.get(file) ?? '').slice(start, end)]]);
  const edits = finishEdits({ ...createEditBuilder(alone), edits: whole.edits.map((each) => shifted(each, -start)) });
  const text = (applyEdits(alone, edits).get(file) ?? '').replaceAll('\r\n', '\n');
  return heading ? `${sourceText(files, heading)}\n\n${text}` : text;
}
