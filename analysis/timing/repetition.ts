import type { Declaration } from '../../parser/index.js';
import { lookInside, membersOf } from './collections.js';
import { evaluateAttribute } from './expressions.js';
import { memoised } from './memo.js';
import type { Instance, ModuleInstance, Names, Repetition, Run } from './run.js';
import {
  constant,
  derivedFrom,
  isDoubt,
  list,
  mapping,
  numberOf,
  OPAQUE,
  sampled,
  stringOf,
  truthOf,
  undecided,
  type Doubt,
  type Value,
} from './value.js';

/** Instances are listed up to this many, counting those of enclosing module calls, and sampled beyond. */
const MOST_INSTANCES = 256;

export const ON_A_CYCLE = undecided('it depends on a cycle, where Terraform stops');
const CYCLIC: Repetition = { form: 'count', instances: [], doubt: ON_A_CYCLE };

const countNames = (index: Value): Names => ({
  name: 'count',
  value: mapping(new Map([['index', index]])),
  outer: undefined,
});
/** Nearly every resource of a big configuration has a `count`, and they can all share these. */
const NUMBERED = Array.from({ length: MOST_INSTANCES }, (_, i) => countNames(constant(i)));

export const keyAndValue = (key: Value, value: Value): Value =>
  mapping(
    new Map([
      ['key', key],
      ['value', value],
    ]),
  );
const eachNames = (key: Value, value: Value): Names => ({
  name: 'each',
  value: keyAndValue(key, value),
  outer: undefined,
});

function expand(run: Run, module: ModuleInstance, declaration: Declaration): Repetition {
  const { call } = module;
  const instance = (key: Instance['key'], names: Names | undefined, isSample = false, exists = true): Instance => ({
    declaration,
    module,
    key,
    names,

    isSample: isSample || (call?.isSample ?? false),
    surelyExists: exists,
  });
  const { attributes, blocks } = declaration.block;
  const enabled = blocks.find(({ type }) => type === 'lifecycle')?.attributes.get('enabled');
  const attribute = attributes.get('count') ?? attributes.get('for_each') ?? enabled;
  if (!attribute) return { form: 'single', instances: [instance(undefined, undefined)], doubt: undefined };

  const value = evaluateAttribute(attribute, { run, module, file: attribute.file, names: undefined, repeats: 1 });
  if (attribute === enabled)
    return {
      form: 'single',
      instances: truthOf(value) === false ? [] : [instance(undefined, undefined, false, truthOf(value) === true)],
      doubt: undefined,
    };
  const most = Math.max(1, MOST_INSTANCES / module.siblings);
  const blocking = (doubt: Value): Doubt | undefined => (isDoubt(doubt) && doubt.kind !== 'fresh' ? doubt : undefined);
  if (attribute.name === 'count') {
    const count = numberOf(value);
    const listable = count !== undefined && count <= most;
    const instances = listable
      ? NUMBERED.slice(0, Math.max(0, count)).map((names, i) => instance(i, names))
      : [instance(undefined, countNames(OPAQUE), true, count !== undefined)];
    return { form: 'count', instances, doubt: blocking(value) };
  }

  const members = membersOf(value, most);
  // A set's members are its keys, so they must all be known.
  const isSet = value.kind === 'list';
  const doubt = members.kind === 'blocked' ? members.doubt : blocking(isSet ? derivedFrom([value]) : OPAQUE);
  if (members.kind === 'listed' && !doubt && members.entries.every(([key]) => key.kind === 'constant')) {
    const instances = members.entries.map(([key, item]) =>
      instance(stringOf(isSet ? item : key), eachNames(isSet ? item : key, item)),
    );
    return { form: 'for_each', instances, doubt };
  }
  const sample = members.kind === 'sampled' ? members.sample : (doubt ?? OPAQUE);
  const exists = members.kind === 'listed' || (members.kind === 'sampled' && members.nonEmpty);
  return { form: 'for_each', instances: [instance(undefined, eachNames(OPAQUE, sample), true, exists)], doubt };
}

/** The instances of a resource, data source or module call in one instance of its module. */
export function repetitionOf(run: Run, module: ModuleInstance, declaration: Declaration): Repetition {
  return memoised(run.memo, module.repetitions, declaration, CYCLIC, () => expand(run, module, declaration));
}

/** What a reference to all the instances yields: one object, a list or a map. */
export function collect({ form, instances, doubt }: Repetition, valueOf: (instance: Instance) => Value): Value {
  const [first] = instances;
  if (doubt) return lookInside({ ...doubt, hint: undefined });
  if (form === 'single') return first ? valueOf(first) : constant(null);
  if (first && first.key === undefined) return sampled(valueOf(first), first.surelyExists);
  return form === 'count'
    ? list(instances.map(valueOf))
    : mapping(new Map(instances.map((each) => [String(each.key), valueOf(each)])));
}
