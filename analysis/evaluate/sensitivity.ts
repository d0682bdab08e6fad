// A sensitive value is computed like any other. It carries a mark, which keeps it out of every message.
import { stringOf } from './plain.js';
import { isContainer, type Value } from './value.js';

/** Whether any part of it is sensitive, or was made from something that is. Other kinds of value hold nothing to show. */
export function isSensitive(value: Value): boolean {
  return (value.kind === 'constant' || isContainer(value)) && value.isSensitive === true;
}

export function asSensitive(value: Value): Value {
  const canBeMarked = value.kind === 'constant' || isContainer(value);
  return canBeMarked && !value.isSensitive ? { ...value, isSensitive: true } : value;
}

/** `result`, as sensitive as the value that it was taken or made from. */
export function markedLike(source: Value, result: Value): Value {
  return isSensitive(source) ? asSensitive(result) : result;
}

/** The text of a value for a message. Undefined for one that has none, or is sensitive. */
export function quotableText(value: Value): string | undefined {
  return isSensitive(value) ? undefined : stringOf(value);
}
