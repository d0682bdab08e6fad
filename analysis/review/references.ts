// What a reference yields in one revision.
import {
  isDeclaredSensitive,
  relativePath,
  spanOf,
  stepKey,
  THREE_PART_ROOTS,
  type Declaration,
  type NameReference,
} from '../../parser/index.js';
import { repetitionArgument } from '../editing/index.js';
import { memoised } from '../predict/index.js';
import {
  each,
  formOfAttribute,
  listOf,
  literal,
  mapOf,
  referred,
  symbol,
  withOrigin,
  type Form,
  type Forms,
} from './forms/index.js';
import { moduleOf, placeIn, repetitionOf } from './instances.js';
import type { Instance, ModuleInstance, Repetition } from './model.js';
import { variableForm } from './variables.js';

/** What a reference to all the instances yields: one object, a list or a map. */
function collect(
  forms: Forms,
  { form, instances, source, decider }: Repetition,
  formOf: (one: Instance) => Form,
): Form {
  const [first] = instances;
  if (form === 'single') return first ? formOf(first) : literal(forms, null);
  const keyed = (one: Instance): [string, Form] => [String(one.steps.at(-1)?.key), formOf(one)];
  const listed = (): Form =>
    form === 'count' ? listOf(forms, instances.map(formOf)) : mapOf(forms, new Map(instances.map(keyed)));
  const all = first && decider ? each(forms, decider, formOf(first)) : listed();
  return source ? withOrigin(all, { kind: 'written', span: undefined, inputs: [source, all] }) : all;
}

/** One instance of a call's outputs. With `only`, just that one, since the others may wait for the reader. */
function outputsOf(call: Instance, only: string | undefined): Form {
  const { side, scope: outer } = call.module;
  const scope = outer.children.get(call.declaration.name);
  if (!scope?.module || side.isHidden(scope)) return side.outcomeOf(call).object;
  const inner = moduleOf(side, scope, call);
  const { declarations } = scope.module;
  const fields = new Map<string, Form>();
  for (const output of only === undefined ? declarations.values() : [declarations.get(`output.${only}`)]) {
    if (output?.kind !== 'output') continue;
    const hop = { node: scope.prefix + output.address, span: output.value };
    const form = referred(declaredForm(inner, output), output.address, hop);
    fields.set(output.name, isDeclaredSensitive(output) ? { ...form, isSensitive: true } : form);
  }
  return mapOf(side.forms, fields);
}

function define(module: ModuleInstance, declaration: Declaration, only: string | undefined): Form {
  const { forms, outcomeOf } = module.side;
  const { kind, value } = declaration;
  if (kind === 'variable') return variableForm(module, declaration);
  if (kind === 'local' || kind === 'output')
    return value ? formOfAttribute(value, placeIn(module)) : literal(forms, null);
  const formOf = (one: Instance): Form => (kind === 'module' ? outputsOf(one, only) : outcomeOf(one).object);
  return collect(forms, repetitionOf(module, declaration), formOf);
}

export function declaredForm(module: ModuleInstance, declaration: Declaration, only?: string): Form {
  const { forms } = module.side;
  const name = only === undefined ? declaration.address : `${declaration.address} ${only}`;
  const known = module.values.get(name);
  if (known) return known.value;
  return memoised(forms.memo, module.values, name, symbol(forms, '', 'cycle'), () => define(module, declaration, only));
}

function undeclared({ side, scope }: ModuleInstance, address: string): Form {
  const { forms, configuration } = side;
  const [root, own] = [configuration.root.module?.folder ?? '.', scope.module?.folder ?? '.'];
  if (address === 'path.module') return literal(forms, root === '.' ? own : relativePath(root, own));
  return address === 'path.root' ? literal(forms, '.') : symbol(forms, address, 'given');
}

export function resolveReference(module: ModuleInstance, reference: NameReference, file: string): [Form, number] {
  const { root, steps } = reference;
  const spelt = THREE_PART_ROOTS.has(root) ? 2 : 1;
  const words = steps.slice(0, spelt).map(stepKey);
  const address = (root === 'resource' ? words : [root, ...words]).join('.');
  const span = spanOf(file, reference);
  const declaration = module.scope.module?.declarations.get(address);
  if (!declaration) return [withOrigin(undeclared(module, address), { kind: 'written', span }), spelt];
  const isCall = declaration.kind === 'module';
  const only = isCall ? stepKey(steps[repetitionArgument(declaration.block) ? 2 : 1])?.toString() : undefined;
  const hop = { node: module.scope.prefix + address, span };
  return [referred(declaredForm(module, declaration, only), address, hop), spelt];
}
