// A resource gives an argument back in its attribute's type, and hidden if that is sensitive. A lifted value must too.
import type { Expression, Module, Reference } from '../../../parser/index.js';
import { ORDERLESS } from '../../compare/index.js';
import { inClause, rootName, stepsAfter, surroundings, unwrap, variableOf } from '../../editing/index.js';
import { fieldAt, schemaOf, type Field } from '../../knowledge/index.js';
import { unfit } from '../unfit.js';
import type { Hoist, Lifted } from './lift.js';

const PRIMITIVE = /^(string|number|bool)$/;

/** Undefined where the source does not show it. */
function primitiveTypeOf(module: Module, written: Expression): string | undefined {
  const expression = unwrap(written);
  if (expression.kind === 'literal') return typeof expression.value === 'boolean' ? 'bool' : typeof expression.value;
  const isWhole = expression.kind === 'reference' && expression.steps.length === 1;
  const settings = isWhole ? variableOf(module, expression)?.block.attributes : undefined;
  const [type, fallback] = [settings?.get('type')?.value, settings?.get('default')?.value];
  if (type) return rootName(type);
  return fallback?.kind === 'literal' ? primitiveTypeOf(module, fallback) : undefined;
}

/** The function that gives the value the field's type, unless it has that or is given it where it is used. */
function conversionOf(
  { knot, reader }: Hoist,
  reference: Reference,
  written: Expression,
  { type }: Field,
): string | undefined {
  const [parent] = surroundings(reference);
  const receiver = parent
    ? undefined
    : fieldAt(schemaOf(knot.run.given.runtime.schemas, reader), reference.attribute.split('.'));
  if (receiver?.type.kind === type.kind) return undefined;
  if (type.kind === 'set') return parent?.kind === 'call' && ORDERLESS.test(parent.name) ? undefined : 'toset';
  const own = primitiveTypeOf(reader.module, written) ?? '';
  const isConverted = PRIMITIVE.test(own) && PRIMITIVE.test(type.kind) && own !== type.kind;
  return isConverted && parent?.kind !== 'template' ? `to${type.kind}` : undefined;
}

export function asReadBack(hoist: Hoist, reference: Reference, { expression }: Lifted, code: string): string {
  const { knot, reader } = hoist;
  const declaration = reader.module.declarations.get(reference.target);
  const steps = stepsAfter(reference);
  if (!declaration || !expression) return code;
  const schema = schemaOf(knot.run.given.runtime.schemas, { scope: reader.scope, declaration });
  const [parent] = surroundings(reference);
  const showsOrder = parent && !(parent.kind === 'call' && ORDERLESS.test(parent.name));
  if (!schema && expression.kind === 'tuple' && showsOrder) unfit('it may be read back as a set, and no schema tells');
  const field = fieldAt(
    schema,
    steps.flatMap((step) => (step.kind === 'attribute' ? step.name : [])),
  );
  const conversion = field && conversionOf(hoist, reference, expression, field);
  const read = (value: string): string => {
    const converted = conversion ? `${conversion}(${value})` : value;
    return field?.sensitive ? `sensitive(${converted})` : converted;
  };
  const isOfEach = steps.some(({ kind }) => kind === 'splat') && (!!conversion || !!field?.sensitive);
  return isOfEach ? `[for item ${inClause(code)} : ${read('item')}]` : read(code);
}
