// JSON of which nothing is sure: any field may be missing, or of another type.
import { jsonFields, type JsonFields } from '../source/index.js';

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** A log's collector may have made text of it. */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) && number >= 0 ? number : undefined;
}

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** Empty for a line that is cut off. */
export function objectIn(text: string): JsonFields {
  const object = text.slice(0, text.lastIndexOf('}') + 1);
  try {
    return jsonFields(JSON.parse(object.replace(/, ?(?=\}+$)/, '')));
  } catch {
    return {};
  }
}
