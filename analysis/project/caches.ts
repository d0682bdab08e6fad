import type { Cache, Module } from '../../parser/index.js';
import type { DecodedDocuments } from '../evaluate/index.js';
import type { OpenTables } from '../knowledge/index.js';

/** What one project leaves to the next. Every entry is checked against its whole input, so none can change an answer. */
export interface Caches {
  readonly modules: ReadonlyMap<string, Module>;
  readonly documents: DecodedDocuments;
  readonly tables: OpenTables;
}

/** A cache of the `most` entries that were used last. */
export function boundedCache<K, T>(most: number): Cache<K, T> {
  const entries = new Map<K, T>();
  const set = (key: K, value: T): void => {
    entries.delete(key);
    entries.set(key, value);
    const [oldest] = entries.keys();
    if (entries.size > most && oldest !== undefined) entries.delete(oldest);
  };
  return {
    set,
    has: (key) => entries.has(key),
    get(key) {
      const value = entries.get(key);
      if (value !== undefined) set(key, value);
      return value;
    },
  };
}
