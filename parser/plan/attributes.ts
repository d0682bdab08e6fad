import { jsonFields } from '../source/index.js';

/** Whether `value`, or anything inside it, is marked. */
export function holds(value: unknown, isMark: (part: unknown) => boolean): boolean {
  const pending = [value];
  while (pending.length) {
    const part = pending.pop();
    if (isMark(part)) return true;
    // Bytes, such as the type beside a dynamic value, hold no mark, and listing them one by one is slow.
    if (typeof part === 'object' && part && !ArrayBuffer.isView(part))
      for (const inner of Object.values(part)) pending.push(inner);
  }
  return false;
}

export function namesHolding(object: unknown, isMark: (part: unknown) => boolean): string[] {
  return Object.entries(jsonFields(object)).flatMap(([name, value]) => (holds(value, isMark) ? [name] : []));
}

/** Empty for an object that is created or deleted, where everything differs. */
export function namesThatDiffer(before: unknown, after: unknown, unknown: readonly string[]): string[] {
  if (!before || !after) return [];
  const old = jsonFields(before);
  return Object.entries(jsonFields(after)).flatMap(([name, value]) =>
    !unknown.includes(name) && JSON.stringify(value) !== JSON.stringify(old[name]) ? [name] : [],
  );
}
