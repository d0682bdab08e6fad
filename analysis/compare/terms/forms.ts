// A variable of a list or map type gives the members of a tuple or an object in another form. Little can tell the two apart.
import type { FieldType } from '../../knowledge/index.js';
import type { Reduce } from './reducer.js';
import type { Term } from './term.js';

/** The name of a call that gives the list of a tuple's members, or the map of an object's. */
export const AS_COLLECTION = '<as collection>';

/** Functions that give the same for either form, and conversions to a type that leaves nothing open. */
const TAKES_EITHER =
  /^(alltrue|anytrue|compact|contains|distinct|element|formatlist|index|join|(json|yaml)encode|length|lookup|one|sort|sum|to(list|map|set)|as (?!.*\bany\b).*)$/;

/** What a term holds, whichever form it has. It is reduced. */
export function inAnyForm(term: Term, reduce: Reduce): Term {
  const reduced = reduce(term);
  const inner = reduced.kind === 'call' && reduced.name === AS_COLLECTION && reduced.args[0];
  return inner ? inAnyForm(inner, reduce) : reduced;
}

export const takesEitherForm = (name: string): boolean => TAKES_EITHER.test(name);

/** Whether a provider converts all of an argument to types of its own. */
export function isFullyTyped(type: FieldType): boolean {
  if ('element' in type) return isFullyTyped(type.element);
  if (type.kind === 'object') return [...type.fields.values()].every((field) => isFullyTyped(field.type));
  return type.kind !== 'dynamic';
}
