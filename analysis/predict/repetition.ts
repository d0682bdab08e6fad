import type { Attribute, Declaration } from '../../parser/index.js';
import {
  deciderIn,
  derivedFrom,
  constant,
  evaluateAttribute,
  isDoubt,
  list,
  lookInside,
  mapping,
  membersToVisit,
  NULL,
  numberOf,
  OPAQUE,
  passedOn,
  sampled,
  stringOf,
  truthOf,
  undecided,
  type Doubt,
  type Members,
  type Names,
  type Value,
} from '../evaluate/index.js';
import { lifecycleOf, repetitionArgument } from '../editing/index.js';
import { moduleEnvironment } from './instances.js';
import { memoised } from './memo.js';
import type { Instance, ModuleInstance, Repetition, Run } from './model.js';

/** Instances are listed up to this many, counting those of enclosing module calls, and sampled beyond. */
const MOST_INSTANCES = 256;

export const ON_A_CYCLE = undecided({ kind: 'cycle' });

const CYCLIC: Repetition = { form: 'count', instances: [], doubt: ON_A_CYCLE };

function countNames(index: Value): Names {
  return { name: 'count', value: mapping(new Map([['index', index]]), 'object'), outer: undefined };
}

/** Nearly every resource of a big configuration has a `count`, and they can all share these. */
const numbered: Names[] = [];

export function keyAndValue(key: Value, value: Value): Value {
  return mapping(new Map<string, Value>().set('key', key).set('value', value), 'object');
}

const eachNames = (key: Value, value: Value): Names => ({
  name: 'each',
  value: keyAndValue(key, value),
  outer: undefined,
});

const blocking = (value: Value): Doubt | undefined => (isDoubt(value) && value.kind !== 'fresh' ? value : undefined);

type Create = (key: Instance['key'], names: Names | undefined, isSample?: boolean, surelyExists?: boolean) => Instance;

function byCount(value: Value, most: number, create: Create): Repetition {
  const count = numberOf(value);
  if (count === undefined || count > most) {
    const sample = create(undefined, countNames(OPAQUE), true, count !== undefined);
    return { form: 'count', instances: [sample], doubt: blocking(value), decider: deciderIn(value) };
  }
  const instances = [];
  for (let i = 0; i < count; i++) instances.push(create(i, (numbered[i] ??= countNames(constant(i)))));
  return { form: 'count', instances, doubt: undefined };
}

function byKeys(value: Value, members: Members, create: Create): Repetition {
  // A set's members are its keys, so they must all be known.
  const isSet = value.kind === 'list';
  const doubt = members.kind === 'blocked' ? members.doubt : blocking(isSet ? derivedFrom([value]) : OPAQUE);
  const entries =
    members.kind === 'listed' ? members.entries.map(([key, item]) => [isSet ? item : key, item] as const) : [];
  if (members.kind === 'listed' && !doubt && entries.every(([key]) => key.kind === 'constant')) {
    return {
      form: 'for_each',
      instances: entries.map(([key, item]) => create(stringOf(key), eachNames(key, item))),
      doubt,
    };
  }
  const decider = members.kind === 'sampled' ? members.decider : deciderIn(isSet ? derivedFrom([value]) : value);
  const sample = members.kind === 'sampled' ? members.sample : (doubt ?? derivedFrom([value]));
  const exists = members.kind === 'listed' || (members.kind === 'sampled' && members.nonEmpty);
  return {
    form: 'for_each',
    instances: [create(undefined, eachNames(decider ?? OPAQUE, sample), true, exists)],
    doubt,
    decider,
  };
}

/** `count`, `for_each`, or OpenTofu's `enabled`. */
export function repetitionAttribute({ block }: Declaration): Attribute | undefined {
  return repetitionArgument(block) ?? lifecycleOf(block)?.attributes.get('enabled');
}

function expand(module: ModuleInstance, declaration: Declaration): Repetition {
  const isInSample = module.call?.isSample ?? false;
  const create: Create = (key, names, isSample = false, surelyExists = true) => ({
    declaration,
    module,
    key,
    names,
    isSample: isSample || isInSample,
    surelyExists,
  });
  const attribute = repetitionAttribute(declaration);
  if (!attribute) return { form: 'single', instances: [create(undefined, undefined)], doubt: undefined };
  const environment = moduleEnvironment(module);
  const value = evaluateAttribute(attribute, environment);
  const most = Math.max(1, MOST_INSTANCES / module.siblings);
  if (attribute.name === 'count') return byCount(value, most, create);
  if (attribute.name === 'for_each') return byKeys(value, membersToVisit(value, environment, most), create);
  const isEnabled = truthOf(value);
  const instances = isEnabled === false ? [] : [create(undefined, undefined, false, isEnabled === true)];
  return { form: 'single', instances, doubt: blocking(value), decider: deciderIn(value) };
}

/** The instances of a resource, data source or module call in one instance of its module. */
export function repetitionOf(run: Run, module: ModuleInstance, declaration: Declaration): Repetition {
  return memoised(run.memo, module.repetitions, declaration, CYCLIC, () => expand(module, declaration));
}

/** What a reference to all the instances yields: one object, a list or a map. */
export function collect(
  { form, instances, doubt, decider }: Repetition,
  valueOf: (instance: Instance) => Value,
): Value {
  const [first] = instances;
  if (doubt) return lookInside(passedOn(doubt));
  if (form === 'single') return first ? valueOf(first) : NULL;
  if (first && first.key === undefined) return sampled(valueOf(first), first.surelyExists, decider);
  if (form === 'count') return list(instances.map(valueOf), 'tuple');
  return mapping(new Map(instances.map((each) => [String(each.key), valueOf(each)])), 'object');
}
