// Names for the parts of a set, such that no key of one part can be a key of another.
import { parseExpression, type Expression } from '../../../parser/index.js';
import { nameOf } from './borders.js';
import { namesOfOutput } from './loops.js';
import type { Members, Names } from './member-kinds.js';

/** What the keys of known members start with, where they might else be another part's. */
export const KNOWN_PREFIX = 'known';

function namesOf(members: Members): Names | undefined {
  if (members.kind === 'known') return undefined;
  if (members.kind === 'choice') return namesOf(members.whenTrue) ?? namesOf(members.whenFalse);
  if (members.kind === 'union') return members.parts.map(namesOf).find(Boolean);
  if (members.kind === 'output') return namesOfOutput(members.origin);
  return members.kind === 'input' ? { name: nameOf(members.origin), otherName: nameOf(members.origin) } : members;
}

/** The parts that are neither a union nor a choice. */
export function leavesOf(members: Members): Members[] {
  if (members.kind === 'union') return members.parts.flatMap(leavesOf);
  return members.kind === 'choice' ? [members.whenTrue, members.whenFalse].flatMap(leavesOf) : [members];
}

function literalsIn(expression: Expression | undefined): (string | undefined)[] {
  if (expression?.kind === 'literal') return [String(expression.value)];
  if (expression?.kind === 'tuple') return expression.items.flatMap(literalsIn);
  const isFilter = expression?.kind === 'call' && /^(toset|compact|distinct|flatten)$/.test(expression.name);
  return isFilter ? expression.args.flatMap(literalsIn) : [undefined];
}

/** The known members, if all are written out. Any other may have any value. */
export function writtenMembers(members: Members): string[] | undefined {
  const values = leavesOf(members).flatMap((leaf) => {
    if (leaf.kind === 'input') return [undefined];
    return leaf.kind === 'known' ? literalsIn(parseExpression(leaf.code)) : [];
  });
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** A name for each part. None holds a dash, and none is how one of `otherKeys` starts. */
export function partNames(parts: readonly Members[], otherKeys: readonly string[]): string[] {
  const taken = new Set(otherKeys.map((key) => key.split('-')[0]));
  const all = parts.map(namesOf);
  return all.map((names) => {
    if (!names) return '';
    const alike = all.filter((other) => other?.name === names.name);
    const prefersOther = taken.has(names.name) || alike.some((other) => other?.otherName !== names.otherName);
    const wanted = (prefersOther ? names.otherName : names.name) || 'member';
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
    taken.add(name);
    return name;
  });
}
