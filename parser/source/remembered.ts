interface Cache<K, T> {
  has(key: K): boolean;
  get(key: K): T | undefined;
  set(key: K, value: T): unknown;
}

/** The cache's value for a key, computed the first time that it is asked for. */
export function remembered<K, T>(cache: Cache<K, T>, key: K, compute: () => T): T {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as T;
}
