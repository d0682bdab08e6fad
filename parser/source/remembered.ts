interface Cache<K, T> {
  has(key: K): boolean;
  get(key: K): T | undefined;
  set(key: K, value: T): unknown;
}

/** The cache's value for a key, computed the first time that it is asked for. */
export function remembered<K, T>(cache: Cache<K, T>, key: K, compute: () => T): T {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as T;
  const value = compute();
  cache.set(key, value);
  return value;
}
