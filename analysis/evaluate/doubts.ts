import type { Cause, Caveat, Fault } from './cause.js';
import { joinTrails, type Trail } from './trail.js';
import { hiddenIn, isDoubt, OPAQUE, type Doubt, type Opaque, type Value } from './value.js';

export const MOST_READS = 32;

export function undecided(cause: Cause, source?: Doubt): Doubt {
  return {
    kind: 'undecided',
    cause,
    trail: source?.trail,
    hasUnknownPart: source?.kind === 'unknown' || source?.hasUnknownPart,
  };
}

/** "Cannot tell", for a value that the doubt may or may not reach. */
export function qualified(doubt: Doubt, caveat: Caveat, decider?: Opaque): Doubt {
  if (doubt.kind === 'undecided') return undecided(doubt.cause, doubt);
  return undecided({ kind: 'qualified', caveat, of: doubt.cause, decider: decider?.cause }, doubt);
}

export function failure(fault: Fault, subject?: string): Doubt {
  return { kind: 'undecided', cause: { kind: 'fails', fault, subject }, fails: true };
}

/** The value as it is seen from the other end of the trail. An error raised back there cannot be caught here. */
export function through<T extends Value>(value: T, trail: Trail | undefined): T {
  if (!trail || value.kind === 'constant') return value;
  if (value.kind === 'opaque') return value.follows ? { ...value, follows: through(value.follows, trail) } : value;
  if (isDoubt(value)) return { ...value, fails: false, mayFail: false, trail: joinTrails(trail, value.trail) };
  return value.doubt ? { ...value, via: joinTrails(trail, value.via) } : value;
}

/** The worst doubt at any depth; undefined when the value is wholly known. */
export function doubtOf(value: Value): Doubt | undefined {
  if (value.kind === 'constant') return undefined;
  if (value.kind === 'opaque') return value.follows;
  return isDoubt(value) ? value : value.doubt && through(value.doubt, value.via);
}

function severity({ kind, fails, isCoarse }: Doubt): number {
  if (fails) return 4;
  if (kind === 'unknown') return 3;
  if (kind === 'undecided') return 2;
  return isCoarse ? 0 : 1;
}

export function worstOf(values: Iterable<Value>): Doubt | undefined {
  let worst: Doubt | undefined;
  let reads: ReadonlySet<string> | undefined;
  let mayFail = false;
  for (const value of values) {
    const doubt = doubtOf(value);
    if (!doubt) continue;
    mayFail ||= doubt.mayFail === true;
    if (!worst || severity(doubt) > severity(worst)) worst = doubt;
    if (doubt.reads && doubt.reads !== reads && (reads?.size ?? 0) < MOST_READS)
      reads = reads ? new Set([...reads, ...doubt.reads]) : doubt.reads;
  }
  if (worst && mayFail) return { ...worst, reads, mayFail };
  return worst && worst.reads !== reads ? { ...worst, reads } : worst;
}

/** The first part of the values that only Terraform has, and if possible one that says why. */
export function hiddenAmong(values: readonly Value[]): Opaque | undefined {
  let first: Opaque | undefined;
  for (const value of values) {
    const hidden = hiddenIn(value);
    if (hidden?.follows) return hidden;
    if (!first || (hidden?.cause && !first.cause)) first = hidden;
  }
  return first;
}

/** The same doubt about another value, of which no more is known than `hint` says. */
export function passedOn(doubt: Doubt, hint?: Doubt['hint']): Doubt {
  const isSame = doubt.hint === hint && doubt.mayBeNull === undefined && !doubt.member && !doubt.type;
  return isSame ? doubt : { ...doubt, hint, mayBeNull: undefined, member: undefined, type: undefined };
}

/** The result of an operation that needs every part of its operands. */
export function derivedFrom(values: readonly Value[], hint?: Doubt['hint']): Value {
  const doubt = worstOf(values);
  return doubt ? passedOn(doubt, hint) : (hiddenAmong(values) ?? OPAQUE);
}

/** A result that keeps little of its operands, so that it may stay the same when they change. */
export function coarsely<T extends Value>(value: T): T {
  return value.kind === 'fresh' ? { ...value, isCoarse: true } : value;
}

/** What decides a collection's members, where Terraform has the value and the source does not. */
export function deciderIn(value: Value): Opaque | undefined {
  return value.kind === 'fresh' ? { kind: 'opaque', cause: value.cause, follows: coarsely(value) } : hiddenIn(value);
}

/** A test of values that are not all constants. */
export function testOf(operands: readonly Value[]): Value {
  const doubt = worstOf(operands);
  const isPlainlyUnknown = operands.some((operand) => operand.kind === 'unknown' && !operand.hint);
  if (doubt?.kind !== 'unknown' || isPlainlyUnknown) return coarsely(derivedFrom(operands));
  return qualified(doubt, 'test-may-be-known');
}
