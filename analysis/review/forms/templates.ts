import { stringOf } from '../../evaluate/index.js';
import { argumentsIn, call, constantIn, failed, isNullForm, literal, TEMPLATE, type Form, type Forms } from './form.js';

/** Locals that each repeat the one before would otherwise grow without end. */
const MOST_PARTS = 200;
const LONGEST_TEXT = 1_000_000;

export const textIn = (form: Form | undefined): string | undefined => form && stringOf(constantIn(form));

/** One form for the same text, however it is put together. */
export function joined(forms: Forms, written: readonly Form[]): Form {
  if (written.some(isNullForm)) return failed(forms, written);
  const flat = written.flatMap((part) => argumentsIn(part, TEMPLATE) ?? [part]);
  const parts: Form[] = [];
  let text = '';
  for (const part of flat) {
    const piece = textIn(part);
    if (piece !== undefined && text.length + piece.length < LONGEST_TEXT) {
      text += piece;
      continue;
    }
    parts.push(...(text ? [literal(forms, text)] : []), part);
    text = '';
  }
  if (text || !parts.length) parts.push(literal(forms, text));
  const [only, another] = parts;
  const whole = only && !another ? only : call(forms, TEMPLATE, parts.length > MOST_PARTS ? written : parts);
  return written.some(({ isSensitive }) => isSensitive) ? { ...whole, isSensitive: true } : whole;
}

/** A `format` with nothing but `%s` and `%d` is a template. */
export function formatted(forms: Forms, [format, ...values]: readonly Form[]): Form | undefined {
  const pieces = textIn(format)?.split(/%[sd]/);
  if (pieces?.length !== values.length + 1 || pieces.some((piece) => piece.includes('%'))) return undefined;
  return joined(
    forms,
    pieces.flatMap((piece, i) => [literal(forms, piece), ...values.slice(i, i + 1)]),
  );
}

export function separated(forms: Forms, [separator, source, another]: readonly Form[]): Form | undefined {
  const content = source?.shape.content;
  if (!separator || another || content?.kind !== 'list') return undefined;
  return joined(forms, content.items.flatMap((item) => [separator, item]).slice(1));
}
