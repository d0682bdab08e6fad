// The instances of modules and resources in one revision.
import { remembered, type Declaration, type Declared, type Scope } from '../../parser/index.js';
import { numberOf, truthOf } from '../evaluate/index.js';
import { memoised, repetitionAttribute } from '../predict/index.js';
import {
  anyKey,
  argumentsIn,
  CHOICE,
  constantIn,
  entriesOf,
  formOfAttribute,
  itemOf,
  keyAndValue,
  keysOf,
  literal,
  mapOf,
  textIn,
  type Form,
  type Place,
} from './forms/index.js';
import {
  ANY_INDEX,
  ANY_NAME,
  type Instance,
  type Key,
  type ModuleInstance,
  type Repetition,
  type Side,
} from './model.js';

/** Instances are listed up to this many, counting those of enclosing module calls. */
const MOST_INSTANCES = 5000;

const ON_A_CYCLE: Repetition = { form: 'count', instances: [], source: undefined, decider: undefined };

export function placeIn(module: ModuleInstance, instance?: Instance): Place {
  const { forms, surroundings, resolve } = module.side;
  return {
    forms,
    surroundings,
    resolve: (reference, file) => resolve(module, reference, file),
    file: instance?.declaration.span.file ?? '',
    names: instance?.names,
    loops: 0,
  };
}

/** Whether it is `CONDITION ? 1 : 0`, so that the only key there can be is 0. */
function isSwitch(count: Form): boolean {
  const branches = argumentsIn(count, CHOICE)?.slice(1);
  return !!branches?.every((branch) => (numberOf(constantIn(branch)) ?? Infinity) <= 1);
}

function expand(module: ModuleInstance, declaration: Declaration): Repetition {
  const { forms } = module.side;
  const { steps = [], deciders = [] } = module.call ?? {};
  const instance = (key: Key, name?: 'count' | 'each', form?: Form, decider?: Form): Instance => ({
    module,
    declaration,
    steps: [...steps, { name: declaration.address, key }],
    names: name && form && { name, form, outer: undefined },
    deciders: decider ? [...deciders, decider] : deciders,
  });
  const attribute = repetitionAttribute(declaration);
  if (!attribute) return { form: 'single', instances: [instance(undefined)], source: undefined, decider: undefined };
  const source = formOfAttribute(attribute, placeIn(module));
  const most = MOST_INSTANCES / module.siblings;
  const someKey = anyKey(forms, `of instance ${deciders.length}`);

  if (attribute.name === 'count') {
    const at = (key: Key, index: Form, decider?: Form): Instance =>
      instance(key, 'count', mapOf(forms, new Map([['index', index]])), decider);
    const length = numberOf(constantIn(source)) ?? Infinity;
    if (length <= most) {
      const instances = Array.from({ length }, (_, i) => at(i, literal(forms, i)));
      return { form: 'count', instances, source, decider: undefined };
    }
    const sample = isSwitch(source) ? at(0, literal(forms, 0), source) : at(ANY_INDEX, someKey, source);
    return { form: 'count', instances: [sample], source, decider: source };
  }
  if (attribute.name === 'for_each') {
    const entries = source.isSensitive ? undefined : entriesOf(forms, source);
    if (entries && entries.length <= most && entries.every(([key]) => constantIn(key) && !key.isSensitive)) {
      const instances = entries.map(([key, item]) => instance(textIn(key), 'each', keyAndValue(forms, key, item)));
      return { form: 'for_each', instances, source, decider: undefined };
    }
    const decider = keysOf(source);
    const sample = instance(ANY_NAME, 'each', keyAndValue(forms, someKey, itemOf(forms, source, someKey)), decider);
    return { form: 'for_each', instances: [sample], source, decider };
  }
  const isEnabled = truthOf(constantIn(source));
  const only = instance(undefined, undefined, undefined, isEnabled ? undefined : source);
  return { form: 'single', instances: isEnabled === false ? [] : [only], source, decider: undefined };
}

export function repetitionOf(module: ModuleInstance, declaration: Declaration): Repetition {
  const { memo } = module.side.forms;
  return memoised(memo, module.repetitions, declaration, ON_A_CYCLE, () => expand(module, declaration));
}

/** The module that one instance of a call brings in, or without a call the root module. */
export function moduleOf(side: Side, scope: Scope, call: Instance | undefined): ModuleInstance {
  return remembered(side.modules, call, () => {
    const siblings = call ? call.module.siblings * repetitionOf(call.module, call.declaration).instances.length : 1;
    return { side, scope, call, siblings, values: new Map(), repetitions: new Map(), untouched: new Map() };
  });
}

export function moduleInstancesOf(side: Side, scope: Scope): readonly ModuleInstance[] {
  const { caller } = scope;
  if (!caller) return [moduleOf(side, scope, undefined)];
  return memoised(side.forms.memo, side.modulesByScope, scope, [], () =>
    instancesOf(side, { scope: caller.scope, declaration: caller.call }).map((call) => moduleOf(side, scope, call)),
  );
}

export function instancesOf(side: Side, { scope, declaration }: Declared): Instance[] {
  return moduleInstancesOf(side, scope).flatMap((module) => repetitionOf(module, declaration).instances);
}

/** Whether a plan may act on it: a managed resource, or a call that hides some. */
function isManaged(side: Side, { scope, declaration: { kind, name } }: Declared): boolean {
  const called = kind === 'module' ? scope.children.get(name) : undefined;
  return kind === 'resource' || (!!called && side.isHidden(called));
}

export function managedInstancesOf(side: Side): Instance[] {
  const scopes = [...side.configuration.scopes.values()].filter((scope) => !side.isHidden(scope));
  const blocks = scopes.flatMap((scope) =>
    [...(scope.module?.declarations.values() ?? [])].map((declaration) => ({ scope, declaration })),
  );
  return blocks.flatMap((declared) => (isManaged(side, declared) ? instancesOf(side, declared) : []));
}
