import { block, variable, type Draft } from './draft.js';

export interface Repetition {
  readonly kind: 'single' | 'count' | 'for_each';
  /** The `count` or `for_each` line. */
  readonly line: string;
  /** Inside a string: what tells the instances apart. */
  readonly suffix: string;
  /** After an address: the instance that belongs to this one, in a block that repeats in the same way. */
  readonly same: string;
  /** After an address: one instance, which some values leave out. */
  readonly first: string;
}

const SINGLE: Repetition = { kind: 'single', line: '', suffix: '', same: '', first: '' };

function counted(count: string): Repetition {
  return { kind: 'count', line: `count = ${count}`, suffix: '-${count.index}', same: '[count.index]', first: '[0]' };
}

function keyed(keys: string): Repetition {
  return { kind: 'for_each', line: `for_each = ${keys}`, suffix: '-${each.key}', same: '[each.key]', first: '["a"]' };
}

const flag = (draft: Draft, name: string): string =>
  variable(draft, { name, type: 'bool', values: [true, false, true] });
const list = (draft: Draft, name: string): string =>
  variable(draft, { name, type: 'list(string)', values: [['a'], [], ['c', 'a', 'b']] });

function throughLocal(draft: Draft, name: string, value: string): string {
  if (draft.dice.chance(0.75)) return value;
  draft.blocks.push(block('locals', `${name} = ${value}`));
  return `local.${name}`;
}

function someCount(draft: Draft, name: string): string {
  return draft.dice.pick([
    () => `${flag(draft, name)} ? 1 : 0`,
    () => `${flag(draft, name)} ? ${draft.dice.pick(['0 : 1', '2 : 0', '2 : 1'])}`,
    () => `${flag(draft, name)} && ${flag(draft, `${name}_too`)} ? 1 : 0`,
    () => `${variable(draft, { name, type: 'string', values: ['prod', 'dev', 'test'] })} == "prod" ? 1 : 0`,
    () => variable(draft, { name, type: 'number', values: [1, 0, 3] }),
    () => `length(${list(draft, name)})`,
    () => draft.dice.pick(['1', '2']),
  ])();
}

function someKeys(draft: Draft, name: string): string {
  const map = (): string => variable(draft, { name, type: 'map(number)', values: [{ a: 1 }, {}, { a: 0, b: 2 }] });
  return draft.dice.pick([
    () => `toset(${list(draft, name)})`,
    map,
    () => `{ for key, size in ${map()} : key => size if size > 0 }`,
    () => `${flag(draft, name)} ? { a = "main" } : {}`,
    () => draft.dice.pick(['toset(["b", "a"])', '{ a = 1, b = 2 }']),
    () => {
      draft.data.push([{ [`${name}/a`]: '' }, {}, { [`${name}/a`]: '', [`${name}/b`]: '' }]);
      return `fileset("\${path.module}/${name}", "*")`;
    },
    () => {
      const file = `${name}.txt`;
      draft.data.push([{ [file]: 'a' }, { [file]: '' }, { [file]: 'a,b' }]);
      draft.blocks.push(block(`data "local_file" "${name}"`, `filename = "\${path.module}/${file}"`));
      return `toset(compact(split(",", data.local_file.${name}.content)))`;
    },
  ])();
}

export function someRepetition(draft: Draft, name: string, chanceOfSingle = 0.35): Repetition {
  if (draft.dice.chance(chanceOfSingle)) return SINGLE;
  if (draft.dice.chance(0.5)) return counted(throughLocal(draft, name, someCount(draft, name)));
  return keyed(throughLocal(draft, name, someKeys(draft, name)));
}

/** Two instances or more, unless a variable turns them off. */
export function severalInstances(draft: Draft, name: string): Repetition {
  return draft.dice.pick([
    () => counted('2'),
    () => counted(variable(draft, { name, type: 'number', values: [2, 0, 3] })),
    () => keyed(variable(draft, { name, type: 'set(string)', values: [['a', 'b'], [], ['c', 'a', 'b']] })),
  ])();
}

/** An attribute of every instance, as a sequence. */
export function ofAll({ kind }: Repetition, address: string, attribute: string): string {
  if (kind === 'single') return `[${address}.${attribute}]`;
  return kind === 'count' ? `${address}[*].${attribute}` : `[for one in ${address} : one.${attribute}]`;
}
