import { asReference, parseExpression, textOf, type Expression } from '../../parser/index.js';
import { member, toSet } from './collections.js';
import { evaluate } from './expressions.js';
import type { Environment } from './run.js';
import {
  constant,
  fieldsOf,
  isNull,
  itemsOf,
  list,
  mapping,
  NULL,
  numberOf,
  sampled,
  stringOf,
  through,
  truthOf,
  type Value,
} from './value.js';

const PRIMITIVES = new Map([
  ['string', stringOf],
  ['number', numberOf],
  ['bool', truthOf],
] as [string, (value: Value) => string | number | boolean | undefined][]);

function convertObject(value: Value, fields: Expression | undefined, environment: Environment): Value {
  if (value.kind !== 'mapping' || fields?.kind !== 'object') return value;
  const converted = fields.items.map(({ key, value: declared }) => {
    const name = textOf(key) ?? '';
    const [type, fallback] = declared.kind === 'call' && declared.name === 'optional' ? declared.args : [declared];
    const given = value.fields.has(name) || value.others ? member(value, constant(name)) : NULL;
    return [
      name,
      convert(isNull(given) && fallback ? evaluate(fallback, environment) : given, type, environment),
    ] as const;
  });
  return mapping(new Map(converted));
}

/** Applies a variable's type: optional attributes get their defaults, others are dropped, and lists may become sets. */
export function convert(value: Value, written: Expression | undefined, environment: Environment): Value {
  const quoted = textOf(written);
  const type = quoted === undefined ? written : parseExpression(quoted);
  if (value.kind === 'constant') {
    const converted = PRIMITIVES.get(asReference(type)?.root ?? '')?.(value);
    return converted === undefined ? value : constant(converted);
  }
  if (type?.kind !== 'call') return value;
  const [inner] = type.args;
  if (type.name === 'object') return convertObject(value, inner, environment);
  if (type.name === 'tuple') return value;
  const each = (item: Value): Value => convert(item, inner, environment);
  let result: Value = value;
  if (value.kind === 'list') result = list(itemsOf(value).map(each));
  if (value.kind === 'mapping')
    result = mapping(new Map([...fieldsOf(value)].map(([name, field]) => [name, each(field)])), value.others);
  if (value.kind === 'sampled' && !value.doubt)
    result = sampled(each(through(value.sample, value.via)), value.nonEmpty);
  return type.name === 'set' ? toSet(result) : result;
}
