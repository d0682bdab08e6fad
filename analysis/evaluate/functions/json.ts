import { list, mapping, sortedFields } from '../containers.js';
import { hasAllDigits, stringOf } from '../plain.js';
import { constant, DEEPEST_CONTAINER, OPAQUE, TOO_LARGE_TO_KEEP, type Value } from '../value.js';
import { anything, fixed, text, type FunctionTable } from './signature.js';

/** Go escapes these so that JSON can stand in HTML. */
const quoted = (string: string): string =>
  JSON.stringify(string).replace(
    /[<>&\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** The value must be spelled out. */
export function toJson(value: Value): string {
  if (value.kind === 'list') return `[${value.items.map(toJson).join()}]`;
  if (value.kind === 'mapping')
    return `{${sortedFields(value)
      .map(([name, field]) => `${quoted(name)}:${toJson(field)}`)
      .join()}}`;
  return value.kind === 'constant' && typeof value.value === 'string'
    ? quoted(value.value)
    : (stringOf(value) ?? 'null');
}

/** What a parser of JSON or YAML gives, as tuples and objects. */
export function fromData(data: unknown, depth = 0): Value {
  if (depth > DEEPEST_CONTAINER) return TOO_LARGE_TO_KEEP;
  const inner = (member: unknown): Value => fromData(member, depth + 1);
  if (typeof data === 'number') return hasAllDigits(data) ? constant(data) : OPAQUE;
  if (data === null || typeof data === 'string' || typeof data === 'boolean') return constant(data);
  if (Array.isArray(data)) return list(data.map(inner), 'tuple');
  if (typeof data !== 'object' || data instanceof Date || data instanceof Uint8Array) return OPAQUE;
  const entries: [unknown, unknown][] = data instanceof Map ? [...data] : Object.entries(data);
  return mapping(new Map(entries.map(([key, field]) => [String(key), inner(field)])), 'object');
}

export const JSON_FUNCTIONS: FunctionTable = {
  jsonencode: fixed([anything], toJson),
  jsondecode: fixed([text], (json) => fromData(JSON.parse(json))),
};
