import {
  isJsonPath,
  spanOf,
  within,
  type Attribute,
  type Block,
  type Declaration,
  type Expression,
  type Module,
  type Span,
} from '../../parser/index.js';
import { freshName, insertAfter, isTaken, lineEnd, replace, type EditBuilder } from './edit-builder.js';
import { argumentText, blockText, commentsIn, sourceText } from './source-text.js';

/** Declares a local value in a new `locals` block above `near`, and returns the reference to it. */
export function addLocal(builder: EditBuilder, module: Module, near: Span, wanted: string, code: string): string {
  const name = freshName(builder, module, 'local.', wanted);
  const place = [...builder.locals.keys()].find((key) => key === near.file) ?? near.file;
  const block = builder.locals.get(place) ?? { before: near, lines: [] };
  block.lines.push(`${name} = ${code}`);
  builder.locals.set(place, near.start < block.before.start ? { ...block, before: near } : block);
  return `local.${name}`;
}

/** Puts a declaration after the last of its kind, or else at the end of the last file that holds objects. */
export function appendDeclaration(builder: EditBuilder, module: Module, kind: Declaration['kind'], code: string): void {
  const isRemoved = (span: Span): boolean =>
    builder.edits.some((edit) => !edit.text && edit.file === span.file && within(span, edit));
  const native = [...module.declarations.values()].filter(
    ({ span, check }) => !isJsonPath(span.file) && !check && !isRemoved(span),
  );
  const lastOf = (...kinds: Declaration['kind'][]): Declaration | undefined =>
    native.findLast((declaration) => kinds.includes(declaration.kind));
  const file = lastOf('resource', 'data', 'module')?.span.file;
  const last = lastOf(kind) ?? native.findLast(({ span }) => span.file === file) ?? native.at(-1);
  if (last) insertAfter(builder, last.block, code);
}

export function addVariable(builder: EditBuilder, module: Module, wanted: string, lines: readonly string[]): string {
  const name = freshName(builder, module, 'var.', wanted);
  appendDeclaration(builder, module, 'variable', blockText(`variable "${name}"`, lines));
  return name;
}

export function addOutput(
  builder: EditBuilder,
  module: Module,
  wanted: readonly string[],
  ...groups: readonly (readonly string[])[]
): string {
  const name = freshName(builder, module, 'output.', ...wanted);
  appendDeclaration(builder, module, 'output', blockText(`output "${name}"`, ...groups));
  return name;
}

/** The name of an output with this value: one that is there already with just these settings, or a new one. */
export function outputFor(
  builder: EditBuilder,
  module: Module,
  wanted: readonly string[],
  code: string,
  settings: readonly string[] = [],
  blocks: readonly string[] = [],
): string {
  const isEqual = ({ kind, block, address }: Declaration): boolean => {
    if (kind !== 'output' || isTaken(builder, module, address)) return false;
    if (block.blocks.length || argumentText(builder.files, block, 'value') !== code) return false;
    const own = [...block.attributes.values()].filter(({ name }) => name !== 'value' && name !== 'description');
    return own.length === settings.length && own.every((each) => settings.includes(sourceText(builder.files, each)));
  };
  const existing = blocks.length ? undefined : [...module.declarations.values()].find(isEqual);
  const groups = blocks.map((block) => [block]);
  return existing?.name ?? addOutput(builder, module, wanted, [`value = ${code}`, ...settings], ...groups);
}

/** Adds an argument or a nested block at the end of a block. */
export function addAttribute(builder: EditBuilder, block: Block, code: string): void {
  const { file, bodyStart, end } = block;
  const text = builder.files.get(file) ?? '';
  const key = `${file} ${bodyStart}`;
  const earlier = builder.additions.get(key);
  if (earlier) return void builder.additions.set(key, { ...earlier, text: `${earlier.text}${code}\n` });
  const body = text.slice(bodyStart, end - 1);
  const isOneLine = !/\n[ \t]*$/.test(body);
  if (isOneLine && body.trim() && !body.includes('\n'))
    replace(builder, { file, start: bodyStart, end: bodyStart + body.search(/\S/) }, '\n  ');
  const at = isOneLine ? bodyStart + body.trimEnd().length : text.lastIndexOf('\n', end - 1) + 1;
  const gap = body.trim() && !/\n\s*\n[ \t]*$/.test(body) ? '\n' : '';
  builder.additions.set(key, {
    file,
    start: at,
    end: isOneLine ? end - 1 : at,
    text: `${isOneLine ? '\n' : ''}${gap}${code}\n`,
  });
}

/** Writes a list anew, and keeps the comments that were in it. */
function replaceList(builder: EditBuilder, list: Span, entries: readonly string[]): void {
  const comments = commentsIn(builder.files, list).map((comment) => sourceText(builder.files, comment));
  const lines = [...comments, ...entries.map((entry) => `${entry},`)];
  replace(builder, list, comments.length ? `[\n${lines.join('\n')}\n]` : `[${entries.join(', ')}]`);
}

/** Adds entries to a list argument such as `depends_on`, which is declared if need be. */
export function addToList(builder: EditBuilder, block: Block, name: string, entries: readonly string[]): void {
  const attribute: Attribute | undefined = block.attributes.get(name);
  if (!attribute) return addAttribute(builder, block, `${name} = [${entries.join(', ')}]`);
  const list: Expression = attribute.value;
  const last = list.kind === 'tuple' ? list.items.at(-1) : undefined;
  const text = builder.files.get(block.file) ?? '';
  if (!last) return replaceList(builder, spanOf(block.file, list), entries);
  const tail = text.slice(last.end, list.end);
  const insert = (at: number, code: string): void => replace(builder, { file: block.file, start: at, end: at }, code);
  const endsItsLine = /^[ \t]*,?[ \t]*((#|\/\/).*)?\r?\n/.test(tail);
  if (!endsItsLine) return insert(last.end, entries.map((entry) => `, ${entry}`).join(''));
  const at = lineEnd(text, last.end);
  const comma = /^[ \t]*,/.test(tail) ? '' : ',';
  const lines = entries.map((entry) => `\n${entry},`).join('');
  if (comma && at > last.end) insert(last.end, comma);
  insert(at, at > last.end ? lines : comma + lines);
}

export function addIgnoredChanges(builder: EditBuilder, block: Block, names: readonly string[]): void {
  const lifecycle = block.blocks.find(({ type }) => type === 'lifecycle');
  if (!names.length) return;
  if (lifecycle) addToList(builder, lifecycle, 'ignore_changes', names);
  else addAttribute(builder, block, blockText('lifecycle', [`ignore_changes = [${names.join(', ')}]`]));
}
