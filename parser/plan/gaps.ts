// What keeps a plan from showing all of an apply.
import type { PlanGap } from './model.js';

const FIRST_KNOWN_MINOR = 4;

/** The words of a plan's format are plain. Any other text may be a value, and is not repeated. */
const quoted = (word: string): string => (/^[\w.-]{1,60}$/.test(word) ? `\`${word}\`` : 'with an odd name');

/** A field, action, reason or mode that is in no list here. */
export function unknownPart(noun: string, name: string | number, address?: string): PlanGap {
  return { kind: 'unknown', name: `${noun} ${typeof name === 'number' ? name : quoted(name)}`, address };
}

/** The fields of a JSON object that are not among `known`. */
export function unknownFields(noun: string, object: object, known: readonly string[], address?: string): PlanGap[] {
  return Object.keys(object).flatMap((name) => (known.includes(name) ? [] : [unknownPart(noun, name, address)]));
}

/** Releases before 1.4 order destroys by other rules. */
export function versionGaps(version = ''): PlanGap[] {
  const [release, major, minor] = /^(\d+)\.(\d+)\.\d+/.exec(version) ?? [];
  if (Number(major) === 1 && Number(minor) >= FIRST_KNOWN_MINOR) return [];
  return [{ kind: 'version', name: release }];
}

/** One of each, with the first address that has it. */
export function distinctGaps(gaps: readonly PlanGap[]): PlanGap[] {
  const first = new Map<string, PlanGap>();
  for (const each of gaps) {
    const key = `${each.kind} ${each.name ?? ''}`;
    if (!first.has(key)) first.set(key, each);
  }
  return [...first.values()];
}
