export interface Cache<K, T> {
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

/** An immutable object that keeps what is worked out from it, which so lasts exactly as long as it does. */
export interface Derivable {
  readonly derived: Map<unknown, unknown>;
}

/** `compute` is the key, so it must be a named function that reads nothing but `owner`. */
export function derivedOf<Owner extends Derivable, T>(owner: Owner, compute: (owner: Owner) => T): T {
  return remembered(owner.derived, compute, () => compute(owner)) as T;
}
