import { headerSpan, isDeclaredSensitive, type Declaration } from '../../parser/index.js';
import { evaluate, readType, truthOf } from '../evaluate/index.js';
import {
  constantIn,
  converted,
  formOfAttribute,
  formOfValue,
  isNullForm,
  symbol,
  withOrigin,
  type Form,
} from './forms/index.js';
import { placeIn } from './instances.js';
import type { Instance, ModuleInstance } from './model.js';

/** What a root variable is given. A value that the source does not tell is the same symbol in both revisions. */
function fromOutside(module: ModuleInstance, variable: Declaration): Form | undefined {
  const { forms, run, inputReads, changedReads } = module.side;
  const { name, address, block } = variable;
  const span = module.side.placeOfInput?.(name) ?? headerSpan(block);
  const changed = changedReads?.get(address);
  if (changed) {
    const role = [...changed.outputs.values()].includes(true) ? 'fresh' : 'stored';
    const cause = { trail: undefined, first: { kind: 'other-root', node: changed.root, span } } as const;
    return withOrigin(symbol(forms, `new ${address}`, role), { kind: 'effect', cause });
  }
  const untold = `${address} ${inputReads?.get(name) ?? ''}`;
  const [attribute, input] = [run.variableValues.get(name), run.given.inputs?.get(name)];
  // A variable file holds no references, so one stands for a value that is given and cannot be told.
  if (attribute?.value.kind === 'reference')
    return withOrigin(symbol(forms, untold, 'given'), { kind: 'written', span });
  const isInFile = attribute && attribute.start !== variable.span.start;
  if (attribute && (isInFile || attribute.file !== variable.span.file))
    return formOfAttribute(attribute, placeIn(module));
  const form = attribute ? formOfAttribute(attribute, placeIn(module)) : input && formOfValue(forms, input, untold);
  return form && withOrigin(form, { kind: 'written', span, inputs: [] });
}

function fromCall(call: Instance, name: string): Form | undefined {
  const argument = call.declaration.block.attributes.get(name);
  return argument && formOfAttribute(argument, placeIn(call.module, call));
}

export function variableForm(module: ModuleInstance, variable: Declaration): Form {
  const { call, scope, side } = module;
  const { forms, surroundings } = side;
  const { attributes } = variable.block;
  const setting = (name: string): Form | undefined => {
    const attribute = attributes.get(name);
    return attribute && formOfAttribute(attribute, placeIn(module));
  };
  const given = call ? fromCall(call, variable.name) : fromOutside(module, variable);
  const nullable = given && isNullForm(given) ? setting('nullable') : undefined;
  const takesDefault = !given || (nullable && truthOf(constantIn(nullable)) === false);
  const unset = (): Form =>
    withOrigin(symbol(forms, `${scope.prefix}${variable.address} `, 'given'), {
      kind: 'written',
      span: headerSpan(variable.block),
    });
  const form = (takesDefault ? setting('default') : given) ?? unset();
  const environment = { surroundings, file: '', names: undefined, repeats: 1 };
  const type = readType(attributes.get('type')?.value, (fallback) => evaluate(fallback, environment));
  const typed = converted(forms, form, type);
  return isDeclaredSensitive(variable) ? { ...typed, isSensitive: true } : typed;
}
