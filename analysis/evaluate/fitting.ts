import type { Fault } from './cause.js';
import { failure } from './doubts.js';
import { isPrimitive, mayBeRefused, typed, typeOf } from './typing.js';
import type { KnownType, Value } from './value.js';

/** What a function or an operator asks of a value. */
export type Demand = 'text' | 'number' | 'bool' | 'texts' | 'sequence' | 'list' | 'map' | 'iterable' | 'sized' | 'any';

type Kind = KnownType['kind'];

/** The kinds that surely convert to each, and those that may. */
const ACCEPTED: Readonly<Record<Exclude<Demand, 'any'>, readonly [sure: readonly Kind[], possible?: Kind]>> = {
  text: [['string', 'number', 'bool']],
  number: [['number', 'string']],
  bool: [['bool', 'string']],
  texts: [['list', 'set', 'tuple']],
  sequence: [['list', 'tuple'], 'set'],
  list: [['list', 'set', 'tuple']],
  map: [['map', 'object']],
  iterable: [['list', 'set', 'tuple', 'map', 'object']],
  sized: [['list', 'set', 'tuple', 'map', 'object', 'string']],
};

function kindOf(value: Value): Kind | undefined {
  if (value.kind === 'list') return value.form === 'set' ? 'set' : 'list';
  return value.kind === 'mapping' ? 'map' : typeOf(value)?.kind;
}

function holdsOnlyText(type: KnownType | undefined): boolean {
  if (type?.kind === 'tuple') return type.elements.every(isPrimitive);
  return !!type && 'element' in type && isPrimitive(type.element);
}

/** Whether Terraform takes the value there, going by its type. Undefined where that cannot be told. */
export function fits(value: Value, demand: Demand): boolean | undefined {
  if (value.kind === 'unknown' && value.type?.kind === 'dynamic') return true;
  if (demand === 'any' || value.kind === 'opaque' || value.kind === 'sampled') return true;
  const kind = kindOf(value);
  const [sure, possible] = ACCEPTED[demand];
  if (kind === 'unsized') return demand === 'iterable' || demand === 'sized' || undefined;
  if (!kind || kind === possible) return undefined;
  if (!sure.includes(kind)) return false;
  if (demand === 'texts') return holdsOnlyText(typeOf(value)) || undefined;
  // A string that is known must also spell what is asked for.
  const needsParsing = value.kind === 'constant' && kind === 'string' && (demand === 'number' || demand === 'bool');
  return needsParsing ? undefined : true;
}

/** Undefined where it cannot be told. */
export function all(verdicts: readonly (boolean | undefined)[]): boolean | undefined {
  if (verdicts.includes(false)) return false;
  return verdicts.includes(undefined) ? undefined : true;
}

/** The result of an operator that asks the same of each operand. Only an unknown one is judged by the types. */
export function judged(
  result: Value,
  operands: readonly Value[],
  rule: { demand: Demand; type: KnownType; fault: Fault },
): Value {
  if (result.kind !== 'unknown') return result;
  const verdict = all(operands.map((operand) => fits(operand, rule.demand)));
  if (verdict === false) return failure(rule.fault);
  return typed(verdict ? result : mayBeRefused(result), rule.type);
}
