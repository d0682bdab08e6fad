export type JsonFields = Readonly<Record<string, unknown>>;

/** The members of decoded data of which nothing is sure. What is no object has none. */
export const jsonFields = (value: unknown): JsonFields =>
  typeof value === 'object' && value ? (value as JsonFields) : {};
