// Has the evaluator work out an operation on forms. To the evaluator, each symbol is a value that only Terraform has.
import { remembered, type Expression } from '../../../parser/index.js';
import {
  bind,
  evaluate,
  isSpelledOut,
  list,
  mapping,
  type Environment,
  type Surroundings,
  type Value,
} from '../../evaluate/index.js';
import { failed, listOf, mapOf, ofConstant, symbol, type Form, type Forms } from './form.js';

/** No container of the evaluator's is deeper. */
const DEEPEST = 200;

function toValue(forms: Forms, form: Form, depth: number): Value {
  const { content } = form.shape;
  const inner = (part: Form): Value => valueOf(forms, part, depth + 1);
  if (content.kind === 'constant') return { ...content.constant };
  if (content.kind === 'list' && depth < DEEPEST)
    return list(content.items.map(inner), content.isSet ? 'set' : 'tuple');
  if (content.kind === 'map' && depth < DEEPEST)
    return mapping(new Map([...content.fields].map(([name, field]) => [name, inner(field)])), 'object');
  return { kind: 'opaque' };
}

function valueOf(forms: Forms, form: Form, depth = 0): Value {
  return remembered(forms.values, form.shape, () => {
    const value = toValue(forms, form, depth);
    // One that is too large is a value that all such share.
    if (value.kind !== 'opaque' || !value.cause) forms.ofValues.set(value, form);
    return value;
  });
}

/** A part that is not spelled out becomes a symbol, named by its path from `name`. Without a name there is no form. */
export function formOfValue(forms: Forms, value: Value, name?: string): Form | undefined {
  const known = forms.ofValues.get(value);
  if (known) return known;
  if (value.kind === 'constant') return ofConstant(forms, value);
  const inner = (part: Value, key: string | number): Form | undefined =>
    formOfValue(forms, part, name && `${name}.${key}`);
  if (value.kind === 'list') {
    const items = value.items.flatMap((item, i) => inner(item, i) ?? []);
    return items.length === value.items.length ? listOf(forms, items, value.form === 'set') : undefined;
  }
  if (value.kind !== 'mapping' || value.rest) return name ? symbol(forms, name, 'given') : undefined;
  const fields = new Map<string, Form>();
  for (const [key, field] of value.fields) {
    const form = inner(field, key);
    if (!form) return undefined;
    fields.set(key, form);
  }
  return mapOf(forms, fields);
}

/** Writes an operation, given an expression for each operand. */
export type Operation = (operands: readonly Expression[]) => Expression;

export const callOf =
  (name: string): Operation =>
  (args) => ({ kind: 'call', name, args, expandsLast: false, start: 0, end: 0 });

/**
 * Undefined where the result rests on a symbol. `rearranges` is for an operation that never looks into the members which
 * it passes on, so that symbols may be among them.
 */
export function folded(
  forms: Forms,
  surroundings: Surroundings,
  operation: Operation,
  operands: readonly Form[],
  rearranges = false,
): Form | undefined {
  let environment: Environment = { surroundings, file: '', names: undefined, repeats: 1 };
  const names = operands.map((operand, i): Expression => {
    environment = bind(environment, `operand${i}`, valueOf(forms, operand));
    return { kind: 'reference', root: `operand${i}`, steps: [], start: 0, end: 0 };
  });
  const result = evaluate(operation(names), environment);
  if (result.kind === 'undecided' && result.fails) return failed(forms, operands);
  const isRearranged = rearranges && (result.kind === 'list' || result.kind === 'mapping');
  const form = isSpelledOut(result) || isRearranged ? formOfValue(forms, result) : undefined;
  return form && operands.some(({ isSensitive }) => isSensitive) ? { ...form, isSensitive: true } : form;
}
