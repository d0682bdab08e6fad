// JSON of which nothing is sure: any field may be missing, or of another type.
export type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value ? (value as Fields) : {});

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const numberOf = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined;

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** Empty for a line that is cut off. */
export function objectIn(text: string): Fields {
  try {
    return fieldsOf(JSON.parse(text.slice(0, text.lastIndexOf('}') + 1)));
  } catch {
    return {};
  }
}
