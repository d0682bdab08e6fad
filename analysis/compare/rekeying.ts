// A block may get new keys for the same values, and only where its keys were not known.
import type { Declared } from '../../parser/index.js';
import type { Doubt } from '../evaluate/index.js';
import { repetitionsOf } from '../predict/index.js';
import type { Difference } from './difference.js';
import type { Sides } from './sides.js';
import { equivalence, memberValues, writtenRepetition } from './terms/index.js';

/** Also where a switch that only Terraform has may leave the unknown keys unused. */
const isUnknown = (doubt: Doubt | undefined): boolean =>
  doubt?.kind === 'unknown' || !!doubt?.likely || !!doubt?.hasUnknownPart;

export function* rekeyingDifferences(sides: Sides, id: string, old: Declared, current: Declared): Iterable<Difference> {
  const { before, after, correspondence } = sides;
  const was = writtenRepetition(before.frameOf(old.scope), old.declaration);
  const is = writtenRepetition(after.frameOf(current.scope), current.declaration);
  const strict = { ...correspondence, isRebuilt: (): boolean => false };
  const keeps = (what: 'keys' | 'values'): boolean =>
    !!was &&
    !!is &&
    equivalence(strict, memberValues(was, what === 'keys'), memberValues(is, what === 'keys')) !== 'unproved';
  // Keys that can be listed are compared when both revisions are evaluated.
  const hasHiddenKeys = repetitionsOf(before.run, old).some(
    ({ doubt, instances }) => !isUnknown(doubt) && instances.some(({ isSample }) => isSample),
  );
  if (hasHiddenKeys && !keeps('keys')) yield { kind: 'changed', id, setting: { kind: 'as-given' } };
  if (!keeps('values')) yield { kind: 'unproved', id };
}
