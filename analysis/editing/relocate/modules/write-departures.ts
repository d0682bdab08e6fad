// Edits the blocks that are there, and takes out those that leave or have no reader any more.
import {
  addToGroup,
  headerSpan,
  spanOf,
  within,
  type Attribute,
  type Declaration,
  type Files,
  type Span,
} from '../../../../parser/index.js';
import { addAttribute } from '../../declarations.js';
import { createEditBuilder, removeLines, replace, type EditBuilder } from '../../edit-builder.js';
import { removeWithComments } from '../../removal.js';
import { commentsIn, rewritten, sourceText } from '../../source-text.js';
import type { TextEdit } from '../../text-edits.js';
import { carriedText, dropLocals, piecesOf, type Piece } from '../carry.js';
import { simplifyPaths } from '../paths.js';
import { writeWaits } from './block-edits.js';
import type { Home } from './homes.js';
import { openHomes, type Moved, type Rewiring } from './rewiring.js';
import { idIn } from './unused.js';

/** A block on its way, as it will read. */
export interface Arrival {
  readonly file: string;
  readonly text: string;
}

/** Takes the edits inside a span out of the builder. */
export function takeEdits({ edits }: EditBuilder, span: Span): TextEdit[] {
  const isInside = (edit: TextEdit): boolean => edit.file === span.file && within(edit, span);
  const taken = edits.filter(isInside);
  for (const edit of taken) edits.splice(edits.indexOf(edit), 1);
  return taken;
}

/** A builder with all edits inside blocks. */
export function editBlocks(rewiring: Rewiring): EditBuilder {
  const builder = createEditBuilder(rewiring.configuration.files);
  builder.edits.push(...rewiring.rewrites);
  for (const [{ block }, lines] of rewiring.newArguments) addAttribute(builder, block, lines.join('\n'));
  for (const [{ block }, change] of rewiring.waits) writeWaits(builder, block, change);
  return builder;
}

/** Has an argument read a new local value, and gives the code of that. */
export function hoist(builder: EditBuilder, { file, value }: Attribute, name: string): string {
  const span = spanOf(file, value);
  const code = rewritten(builder.files, span, takeEdits(builder, span));
  replace(builder, span, `local.${name}`);
  return code;
}

function rename(builder: EditBuilder, { declaration, address }: Moved): void {
  const { name, kind, block, span } = declaration;
  const start =
    kind === 'local' ? span.start : block.start + sourceText(builder.files, headerSpan(block)).lastIndexOf(name);
  if (address !== declaration.address)
    replace(builder, { file: span.file, start, end: start + name.length }, address.slice(address.lastIndexOf('.') + 1));
}

function arrivalOf(rewiring: Rewiring, builder: EditBuilder, piece: Piece, going: ReadonlySet<Declaration>): Arrival {
  const own = piece.declarations.filter((each) => going.has(each));
  // A licence that the new place has already need not be said again.
  const { heading, ...headless } = piece;
  const header = heading && sourceText(builder.files, heading);
  const isSaid = rewiring.destination.module.files.some(({ text }) => header && text.startsWith(header));
  const text = carriedText(builder.files, isSaid ? headless : piece, (inner) => {
    dropLocals(inner, piece, going);
    for (const declaration of own) {
      const moved = rewiring.moved.get(declaration);
      inner.edits.push(...takeEdits(builder, declaration.span));
      if (moved) rename(inner, moved);
    }
  });
  return { file: piece.span.file, text: simplifyPaths(text) };
}

/** The first comment of a file that gets the new call stays, since it may be about the file. */
function withoutFileHeader(files: Files, piece: Piece): Piece {
  const { heading, ...headless } = piece;
  const text = files.get(piece.span.file) ?? '';
  if (!heading || text.slice(0, heading.start).trim()) return piece;
  const comments = commentsIn(files, heading);
  const next = comments.find(({ start }, i) => i > 0 && /\n\s*\n/.test(text.slice(comments[i - 1]?.end, start)));
  return next ? { ...piece, heading: { ...heading, start: next.start } } : headless;
}

/** Each of `calls` is that of a new module, which takes the place of the first block that leaves its caller. */
export function takeOutBlocks(
  rewiring: Rewiring,
  builder: EditBuilder,
  unused: ReadonlySet<string>,
  calls: Map<Home, string>,
): Arrival[] {
  const { moved, destination } = rewiring;
  const arrivals = new Map<string, Arrival[]>();
  for (const home of openHomes(rewiring)) {
    const all = [...home.module.declarations.values()];
    const isUnused = (each: Declaration): boolean =>
      unused.has(moved.has(each) ? idIn(destination, moved.get(each)?.address ?? '') : idIn(home, each.address));
    const first = new Set(all.filter((each) => !moved.has(each) && !isUnused(each)));
    const second = new Set(all.filter((each) => moved.has(each) && !isUnused(each)));
    if (first.size === all.length) continue;
    for (const each of all.filter(isUnused)) takeEdits(builder, each.span);

    for (const whole of piecesOf(builder.files, home.module, { first, second }, new Set(), false)) {
      if (whole.declarations.every((each) => first.has(each))) continue;
      const call = whole.goes && whole.block.type !== 'locals' ? calls.get(home) : undefined;
      const piece = call ? withoutFileHeader(builder.files, whole) : whole;
      const { heading, span } = piece;
      if (piece.goes)
        addToGroup(
          arrivals,
          piece.block.type === 'locals' ? 'locals' : 'objects',
          arrivalOf(rewiring, builder, piece, second),
        );
      if (piece.stays) dropLocals(builder, piece, first);
      else if (!piece.goes) removeWithComments(builder, piece.block);
      else if (call && calls.delete(home)) replace(builder, { ...span, start: (heading ?? span).start }, call);
      else for (const each of heading ? [heading, span] : [span]) removeLines(builder, each);
    }
  }
  return ['locals', 'objects'].flatMap((kind) => arrivals.get(kind) ?? []);
}
