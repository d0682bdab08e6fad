// The members of a `list(any)` or a `map(any)` all get one type.
import { converted, declaredTypeOf, PRIMITIVES } from './conversions.js';
import { attributePathOf, fieldOf } from './read-back.js';
import type { Reduce } from './reducer.js';
import { constant, TEMPLATE, type Term } from './term.js';

/** Of a reduced term, where the source or a schema tells. */
function primitiveOf(term: Term): string | undefined {
  if (term.kind === 'constant')
    return { string: 'string', number: 'number', boolean: 'bool' }[typeof term.value as string];
  if (term.kind === 'call') return term.name === TEMPLATE ? 'string' : /^as (\w+)$/.exec(term.name)?.[1];
  const path = attributePathOf(term);
  const type = path ? fieldOf(path)?.type.kind : declaredTypeOf(term);
  return PRIMITIVES.has(type ?? '') ? type : undefined;
}

/** One string makes strings of all. Undefined where the types are not known. */
export function unified(member: Term, members: readonly Term[], reduce: Reduce): Term | undefined {
  const own = primitiveOf(member);
  if (own === 'string') return member;
  const types = members.map((each) => primitiveOf(reduce(each)));
  if (types.includes('string')) return converted(constant('string'), member);
  return own && types.every((type) => type === own) ? member : undefined;
}
