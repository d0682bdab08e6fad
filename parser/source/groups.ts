export function addToGroup<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Stands in for `Map.groupBy`, which Node 20 lacks. */
export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** For a list that is stored, where an empty one is left out. */
export const distinctOrNone = <T>(values: readonly T[]): T[] | undefined =>
  values.length ? distinct(values) : undefined;
