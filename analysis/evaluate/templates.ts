import { derivedFrom, failure } from './doubts.js';
import { stringOf } from './plain.js';
import { STRING } from './typing.js';
import { constant, isContainer, isNull, LONGEST_STRING, OPAQUE, type Value } from './value.js';

export function concatenate(parts: readonly Value[]): Value {
  if (parts.some(isNull)) return failure('null-in-string');
  if (parts.some(isContainer)) return failure('not-a-string');
  const texts = parts.map(stringOf);
  if (texts.every((text) => text !== undefined)) {
    const length = texts.reduce((sum, text) => sum + text.length, 0);
    return length > LONGEST_STRING ? OPAQUE : constant(texts.join(''));
  }
  // Terraform remembers how an unknown string starts, and that it is not null.
  const whole = derivedFrom(parts, texts[0] ? 'bounds' : undefined);
  return whole.kind === 'unknown' ? { ...whole, mayBeNull: false, type: STRING } : whole;
}
