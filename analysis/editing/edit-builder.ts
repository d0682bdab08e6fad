import type { Files, Module, Span } from '../../parser/index.js';
import { withLeadingComments } from './source-text.js';
import type { TextEdit } from './text-edits.js';

/** Edits being collected for one refactor. */
export interface EditBuilder {
  readonly files: Files;
  readonly edits: TextEdit[];
  /** Addresses that the refactor has declared or must not use, each after its folder. */
  readonly taken: Set<string>;
  /** New local values, by the place of the block that will hold them. */
  readonly locals: Map<string, { readonly before: Span; readonly lines: string[] }>;
  /** Lines to add at the end of a block. */
  readonly additions: Map<string, TextEdit>;
}

export function createEditBuilder(files: Files): EditBuilder {
  return { files, edits: [], taken: new Set(), locals: new Map(), additions: new Map() };
}

export const LONGEST_NAME = 48;

/** A long name loses whole words where it can. */
export function slug(text: string): string {
  const whole = text
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '');
  if (whole.length <= LONGEST_NAME) return whole;
  const border = whole.lastIndexOf('_', LONGEST_NAME);
  return whole.slice(0, border > 0 ? border : LONGEST_NAME);
}

/** A module call's own arguments, which no variable may be named after. */
export const RESERVED_VARIABLES = [
  'source',
  'version',
  'providers',
  'count',
  'for_each',
  'lifecycle',
  'depends_on',
  'locals',
];

/** Keeps the refactor from declaring an address, and from reusing what has it. */
export function takeAddress({ taken }: EditBuilder, { folder }: Module, address: string): void {
  taken.add(`${folder} ${address}`);
}

export const isTaken = ({ taken }: EditBuilder, { folder }: Module, address: string): boolean =>
  taken.has(`${folder} ${address}`);

/** The first of `wanted` that is free after `prefix` in the module, or else the last with a number. */
export function freshName(builder: EditBuilder, module: Module, prefix: string, ...wanted: readonly string[]): string {
  const names = wanted.map((name) => (/^\d/.test(name) ? `n${name}` : name || 'value'));
  const reserved = prefix === 'var.' ? RESERVED_VARIABLES : [];
  const isFree = (name: string): boolean =>
    !reserved.includes(name) && !module.declarations.has(prefix + name) && !isTaken(builder, module, prefix + name);
  let name = names.find(isFree);
  for (let number = 2; name === undefined; number++) name = [`${names.at(-1) ?? ''}_${number}`].find(isFree);
  takeAddress(builder, module, prefix + name);
  return name;
}

export function replace({ edits }: EditBuilder, { file, start, end }: Span, text: string): void {
  if (!edits.some((edit) => edit.file === file && edit.start === start && edit.end === end && edit.text === text))
    edits.push({ file, start, end, text });
}

export function lineEnd(text: string, offset: number): number {
  const pattern = /\r?\n|$/g;
  pattern.lastIndex = offset;
  return pattern.exec(text)?.index ?? text.length;
}

/** Puts top-level code after a block, with a blank line between. */
export function insertAfter(builder: EditBuilder, { file, end }: Span, code: string): void {
  const at = lineEnd(builder.files.get(file) ?? '', end);
  builder.edits.push({ file, start: at, end: at, text: `\n\n${code}` });
}

export function insertBefore(builder: EditBuilder, span: Span, code: string): void {
  const { file, start } = withLeadingComments(builder.files, span);
  builder.edits.push({ file, start, end: start, text: `${code}\n\n` });
}

/** Removes a span, and its lines if it has them to itself. */
export function removeLines(builder: EditBuilder, { file, start, end }: Span): void {
  const text = builder.files.get(file) ?? '';
  const first = Math.max(start && text.lastIndexOf('\n', start - 1) + 1, text.startsWith('\uFEFF') ? 1 : 0);
  const last = lineEnd(text, end);
  const isAlone = !text.slice(first, start).trim() && !text.slice(end, last).trim();
  const next = text.indexOf('\n', last) + 1 || text.length;
  replace(
    builder,
    isAlone
      ? { file, start: first, end: next }
      : { file, start, end: end + (/^[ \t]*/.exec(text.slice(end, last))?.[0].length ?? 0) },
    '',
  );
}
