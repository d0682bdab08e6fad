import {
  spanOf,
  stepKey,
  type Declaration,
  type Expression,
  type Files,
  type Reference,
  type Span,
} from '../../../parser/index.js';
import { prefixOf, referencesIn, slug, sourceText, stepsAfter, surroundings } from '../../editing/index.js';

/** A value that one root hands to the other: an output there, a variable here. */
export interface Crossing {
  readonly span: Span;
  readonly code: string;
  readonly wanted: string;
}

/** The part of a reference that means the same in either root: up to a splat or a computed key. */
export function forwardCrossing(files: Files, reference: Reference): Crossing {
  const steps = stepsAfter(reference);
  const firstComputed = steps.findIndex((step) => stepKey(step) === undefined);
  const fixed = firstComputed < 0 ? steps : steps.slice(0, firstComputed);
  const span = prefixOf(reference, fixed.length);
  const [type = '', name = ''] = reference.target.split('.').slice(-2);
  const subject = /^(main|this|default|primary)$/.test(name) ? (type.split('_').at(-1) ?? name) : name;
  return {
    span,
    code: sourceText(files, span),
    wanted: slug([subject, ...fixed.flatMap((step) => (step.kind === 'attribute' ? [step.name] : []))].join('_')),
  };
}

/** A value that flows backwards is typed in by a person, so it is taken as far as the expression only refines it. */
export function backwardCrossing(files: Files, holder: Declaration, reference: Reference): Crossing {
  const plain = forwardCrossing(files, reference);
  const refines = (expression: Expression): boolean =>
    (expression.kind === 'access' || expression.kind === 'call') && referencesIn(expression).length === 1;
  const around = plain.span.end === reference.end ? surroundings(reference) : [];
  const firstOther = around.findIndex((expression) => !refines(expression));
  const widest = (firstOther < 0 ? around : around.slice(0, firstOther)).at(-1);
  if (!widest || around.some(({ kind }) => kind === 'for')) return plain;
  const span = spanOf(reference.file, widest);
  return {
    span,
    code: sourceText(files, span),
    wanted: slug(`${reference.target.split('.').at(-1) ?? holder.name}_${reference.holder.name}`),
  };
}
