// What a collection that loops have built holds, told by the collections that those loops go through.
import { isSet } from './conversions.js';
import type { Reduce } from './reducer.js';
import { keysOf, TRUE, type Term } from './term.js';

export interface Member {
  readonly value: Term;
  /** Undefined in a list, where it is only a place. */
  readonly key: Term | undefined;
  /** A loop on the way leaves some out. */
  readonly isFiltered: boolean;
}

export const anyKeyAmong = (among: Term): Term => ({ kind: 'symbol', name: '', among });

/** A member of a member, where that is a collection that a loop has built. */
function deeper(outer: Member | undefined, reduce: Reduce): Member | undefined {
  const inner = outer && anyMemberOf(outer.value, reduce);
  return inner && { ...inner, isFiltered: inner.isFiltered || outer.isFiltered };
}

function afterCall(name: string, member: Member | undefined, reduce: Reduce): Member | undefined {
  if (!member) return undefined;
  if (name === 'toset') return { ...member, key: member.value };
  if (name === 'merge...') return deeper(member, reduce);
  if (name !== 'flatten') return { ...member, key: undefined };
  const inner = deeper(member, reduce);
  return inner && !inner.key ? afterCall(name, inner, reduce) : member;
}

const KEEPS_MEMBERS = /^(toset|tolist|distinct|compact|sort|flatten|merge\.\.\.)$/;

/** Stands for each member. Undefined for a collection that is given, not built. */
export function anyMemberOf(collection: Term, reduce: Reduce): Member | undefined {
  const term = reduce(collection);
  if (term.kind === 'keyed') {
    const key = anyKeyAmong(term.keys);
    return { value: term.at(key), key: term.form === 'map' ? key : undefined, isFiltered: false };
  }
  if (term.kind === 'loop' && (term.shape === 'tuple' || term.shape === 'object')) {
    const { key, value, condition } = term.pass(anyKeyAmong(keysOf(term.source)));
    const isFiltered = condition !== TRUE || !!anyMemberOf(term.source, reduce)?.isFiltered;
    return { value, key: term.shape === 'object' ? key : undefined, isFiltered };
  }
  const inner = term.kind === 'call' && KEEPS_MEMBERS.test(term.name) ? term.args[0] : undefined;
  return inner && term.kind === 'call' ? afterCall(term.name, anyMemberOf(inner, reduce), reduce) : undefined;
}

/** `each.value.team`, where a loop has built the instances, is the team of some member of what it went through. */
export function traced(written: Term, reduce: Reduce): Term {
  const term = reduce(written);
  if (term.kind === 'symbol' && term.among) {
    const keys = reduce(term.among);
    const key = keys.kind === 'keys' ? anyMemberOf(keys.source, reduce)?.key : undefined;
    return key ? traced(key, reduce) : term;
  }
  if (term.kind !== 'member') return term;
  const { key } = term.step;
  const source = traced(term.source, reduce);
  // Only a loop reads a set by key, and it gets that key.
  if (isSet(source)) return traced(key, reduce);
  const member = key.kind === 'symbol' && key.among ? anyMemberOf(source, reduce) : undefined;
  if (member) return traced(member.value, reduce);
  return source === term.source ? term : traced({ ...term, source }, reduce);
}
