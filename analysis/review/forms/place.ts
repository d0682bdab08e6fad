import type { Expression, NameReference } from '../../../parser/index.js';
import type { Surroundings } from '../../evaluate/index.js';
import type { Form, Forms } from './form.js';

/** Names bound by `for`, `dynamic`, `count` and `each`, innermost first. */
export interface Bound {
  readonly name: string;
  readonly form: Form;
  readonly outer: Bound | undefined;
}

/** Where an expression is written. */
export interface Place {
  readonly forms: Forms;
  /** For the evaluator: the revision's functions and files. */
  readonly surroundings: Surroundings;
  /** What the start of a reference names, and how many of its steps spell that. */
  readonly resolve: (reference: NameReference, file: string) => readonly [form: Form, steps: number];
  readonly file: string;
  readonly names: Bound | undefined;
  /** How many loops around it go through what cannot be listed. */
  readonly loops: number;
}

export type FormOf = (expression: Expression, place: Place) => Form;

export function binding(place: Place, name: string | undefined, form: Form): Place {
  return name ? { ...place, names: { name, form, outer: place.names } } : place;
}
