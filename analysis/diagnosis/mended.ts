export interface Mended {
  readonly rule: string;
  readonly places: number;
}

/** The rules that have fewer findings after. They are counted and not matched, since a fix may rename their objects. */
export function mendedBetween(
  before: readonly Pick<Mended, 'rule'>[],
  after: readonly Pick<Mended, 'rule'>[],
): Mended[] {
  const fewer = new Map<string, number>();
  for (const { rule } of before) fewer.set(rule, (fewer.get(rule) ?? 0) + 1);
  for (const { rule } of after) fewer.set(rule, (fewer.get(rule) ?? 0) - 1);
  return [...fewer].flatMap(([rule, places]) => (places > 0 ? { rule, places } : []));
}
