// What the paths that force a replacement tell. Only their first step is kept, since a deeper one may be a value.
import { distinctOrNone, jsonFields, type JsonFields } from '../source/index.js';
import { holds } from './attributes.js';
import type { PlannedChange } from './model.js';

/** Undefined for a step that is no name or index, such as a member of a set. */
export type Path = readonly (string | number | undefined)[];

/** An object, or the same part of it, before and after its change. */
export interface Sides {
  readonly before: unknown;
  readonly after: unknown;
  /** Has a mark in each place that is not known yet. */
  readonly marks: unknown;
  readonly isMark: (part: unknown) => boolean;
}

/** A plan file stores a value of any type as its type and itself. */
function membersOf(value: unknown): JsonFields {
  const isTyped = Array.isArray(value) && ArrayBuffer.isView(value[0]);
  return jsonFields(isTyped ? value[1] : value);
}

function keysOf({ before, after, marks, isMark }: Sides): Set<string> {
  return new Set(isMark(marks) ? [] : [before, after, marks].flatMap((side) => Object.keys(membersOf(side))));
}

function partAt({ before, after, marks, isMark }: Sides, key: string): Sides {
  return { before: membersOf(before)[key], after: membersOf(after)[key], marks: membersOf(marks)[key], isMark };
}

const hasUnknown = ({ marks, isMark }: Sides): boolean => holds(marks, isMark);

interface Forcing {
  readonly isUnknown: boolean;
  /** Something changes that lies on none of the paths. */
  readonly hasOtherChange: boolean;
}

/** A path that cannot be followed further stands for all that lies there. */
function forcingIn(sides: Sides, paths: readonly Path[]): Forcing {
  if (!paths.length) {
    const differs = JSON.stringify(sides.before ?? null) !== JSON.stringify(sides.after ?? null);
    return { isUnknown: false, hasOtherChange: differs || hasUnknown(sides) };
  }
  const keys = keysOf(sides);
  if (paths.some(([step]) => step === undefined || !keys.has(String(step))))
    return { isUnknown: hasUnknown(sides), hasOtherChange: false };
  const parts = [...keys].map((key) => forcingIn(partAt(sides, key), pathsBelow(paths, key)));
  return {
    isUnknown: parts.some(({ isUnknown }) => isUnknown),
    hasOtherChange: parts.some(({ hasOtherChange }) => hasOtherChange),
  };
}

function pathsBelow(paths: readonly Path[], key: string): Path[] {
  return paths.filter(([step]) => String(step) === key).map((path) => path.slice(1));
}

export function forcingOf(
  sides: Sides,
  paths: readonly Path[],
): Pick<PlannedChange, 'forcedBy' | 'forcedByPart' | 'forcedByKnownPart'> {
  const forcedBy = distinctOrNone(paths.flatMap(([name]) => (typeof name === 'string' ? [name] : [])));
  const all = (forcedBy ?? []).map((name) => ({ name, ...forcingIn(partAt(sides, name), pathsBelow(paths, name)) }));
  const partly = all.filter(({ hasOtherChange }) => hasOtherChange);
  return {
    forcedBy,
    forcedByPart: distinctOrNone(partly.map(({ name }) => name)),
    forcedByKnownPart: distinctOrNone(partly.filter(({ isUnknown }) => !isUnknown).map(({ name }) => name)),
  };
}
