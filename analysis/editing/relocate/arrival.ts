// The code that the second root gets, and the files that it goes to.
import {
  fileName,
  groupBy,
  joinPath,
  relativePath,
  spanOf,
  type Declaration,
  type Module,
  type Span,
} from '../../../parser/index.js';
import { replace, type EditBuilder } from '../edit-builder.js';
import { quote } from '../source-text.js';
import type { TextEdit } from '../text-edits.js';
import { carriedText, dropLocals, type Piece } from './carry.js';
import { cutReferences, type CutWait } from './cut-references.js';
import { giverOf, handedDescription, type Exchange } from './handovers.js';
import { ownArchives } from './own-archives.js';
import { prefixedPaths } from './path-origins.js';
import { movedPaths, simplifyPaths } from './paths.js';

/** A top-level block for the second root. */
export interface Arrival {
  readonly type: string;
  readonly text: string;
  /** The file that it comes from. A new variable or output has none. */
  readonly file?: string | undefined;
}

/** All that it takes to word a declaration for the second root. */
export interface SecondRoot {
  readonly exchange: Exchange;
  readonly second: ReadonlySet<Declaration>;
  /** The second root's folder, and the way from there to the first one's. */
  readonly root: string;
  readonly back: string;
  /** For each declaration, what it took from the second root's outputs and now reads there directly. */
  readonly directReads: ReadonlyMap<Declaration, readonly TextEdit[]>;
  /** Filled as declarations are worded. */
  readonly waits: Map<Declaration, readonly CutWait[]>;
}

/** A variable that takes its value from a third root says where that is. */
function redirect({ exchange: { module }, root }: SecondRoot, builder: EditBuilder, unit: Declaration): void {
  const [giver, description] = [giverOf(unit), unit.block.attributes.get('description')];
  if (giver === undefined || !description) return;
  const text = handedDescription(relativePath(root, joinPath(module.folder, giver)));
  replace(builder, spanOf(description.file, description.value), quote(text));
}

function adapt(secondRoot: SecondRoot, builder: EditBuilder, unit: Declaration): void {
  const { exchange, second, back, directReads, waits } = secondRoot;
  waits.set(unit, cutReferences(exchange, builder, unit, second, 'forward'));
  redirect(secondRoot, builder, unit);
  builder.edits.push(...(directReads.get(unit) ?? []));
  const kept = ownArchives(exchange.module);
  const prefixed = prefixedPaths({ scope: exchange.place.scope, declaration: unit }, back, kept);
  for (const { start, end, text } of [...prefixed, ...movedPaths(unit, back, kept)])
    replace(builder, { file: unit.span.file, start, end }, text);
}

/** A block as the second root has it, with only those of its declarations that are `written`. */
export function arrivalOf(secondRoot: SecondRoot, piece: Piece, written: ReadonlySet<Declaration>): Arrival {
  const text = carriedText(secondRoot.exchange.builder.files, piece, (builder) => {
    dropLocals(builder, piece, written);
    for (const unit of piece.declarations) if (written.has(unit)) adapt(secondRoot, builder, unit);
  });
  return { type: piece.block.type, text: simplifyPaths(text), file: piece.span.file };
}

/** A part of one declaration, as the second root would have it. */
export function arrivingText(secondRoot: SecondRoot, unit: Declaration, span: Span): string {
  const piece = { block: unit.block, span, declarations: [unit], stays: false, goes: true };
  const text = carriedText(secondRoot.exchange.builder.files, piece, (builder) => {
    adapt(secondRoot, builder, unit);
    const inside = builder.edits.filter(({ start, end }) => span.start <= start && end <= span.end);
    builder.edits.splice(0, Infinity, ...inside);
  });
  return simplifyPaths(text);
}

/** A block keeps the name of its file, so that the second root is laid out like the first. */
export function fileFor({ type, file = 'main.tf' }: Arrival, root: string, isTofu: boolean): string {
  const name = type === 'variable' || type === 'output' ? `${type}s.tf` : fileName(file);
  return joinPath(root, isTofu ? name.replace(/\.tf$/, '.tofu') : name);
}

/** Each file gets its blocks at its end. */
export function appendToFiles(
  builder: EditBuilder,
  arrivals: readonly Arrival[],
  fileOf: (arrival: Arrival) => string,
): void {
  const byFile = groupBy(arrivals, fileOf);
  for (const [file, own] of byFile) {
    const texts = own.map(({ text }) => text);
    const old = builder.files.get(file) ?? '';
    const gap = !old.trim() || /\n\r?\n$/.test(old) ? '' : old.endsWith('\n') ? '\n' : '\n\n';
    builder.edits.push({ file, start: old.length, end: old.length, text: `${gap}${texts.join('\n\n')}\n` });
  }
}

export const usesTofuFiles = ({ files }: Module): boolean => files.some(({ path }) => path.endsWith('.tofu'));
