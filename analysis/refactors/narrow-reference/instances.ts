// Code that names each instance of a module call. Only a literal key reaches a single output.
import { spanOf, type Expression, type InstanceKey } from '../../../parser/index.js';
import { keyText, quote, repetitionArgument, sourceText, unwrap } from '../../editing/index.js';
import { repetitionsOf } from '../../predict/index.js';
import { scopesOf, unfit } from '../proposal.js';
import type { InstanceReader, Narrowing } from './narrowing.js';

const MOST_INSTANCES = 50;
const WIDEST_ONE_LINE_LIST = 69;

function instanceAddress({ call }: Narrowing, key: InstanceKey): string {
  return `${call.address}[${typeof key === 'number' ? key : quote(key)}]`;
}

function listOver(narrowing: Narrowing, keys: readonly InstanceKey[], read: InstanceReader): string {
  const items = keys.map((key) => read(instanceAddress(narrowing, key)));
  const line = items.join(', ');
  return line.length <= WIDEST_ONE_LINE_LIST ? `[${line}]` : `[\n${items.join(',\n')},\n]`;
}

function mapOver(narrowing: Narrowing, keys: readonly InstanceKey[], read: InstanceReader): string {
  const pairs = keys.map((key) => `${keyText(String(key))} = ${read(instanceAddress(narrowing, key))}`);
  return `{\n${pairs.join('\n')}\n}`;
}

function keysOfLiteralCount(count: Expression): number[] | undefined {
  if (count.kind !== 'literal' || typeof count.value !== 'number' || count.value > MOST_INSTANCES) return undefined;
  return [...Array(count.value).keys()];
}

/** For `count = CONDITION ? 1 : 0` and the like: a choice between two lists, which stays right when the condition changes. */
function choiceOfLists(narrowing: Narrowing, read: InstanceReader): string | undefined {
  const { knot, call } = narrowing;
  const written = call.block.attributes.get('count')?.value;
  const count = written && unwrap(written);
  if (count?.kind !== 'conditional') return undefined;
  const whenTrue = keysOfLiteralCount(count.whenTrue);
  const whenFalse = keysOfLiteralCount(count.whenFalse);
  if (!whenTrue || !whenFalse) return undefined;
  const condition = sourceText(knot.configuration.files, spanOf(call.span.file, count.condition));
  return `${condition} ? ${listOver(narrowing, whenTrue, read)} : ${listOver(narrowing, whenFalse, read)}`;
}

/** The call's keys as they are today. They must be the same wherever the module that holds it is used. */
function spellOutKeys(narrowing: Narrowing): InstanceKey[] {
  const { knot, writer, call } = narrowing;
  const scopes = scopesOf(knot.configuration, writer.module);
  const repetitions = scopes.flatMap((scope) => repetitionsOf(knot.run, { scope, declaration: call }));
  const [keys, ...others] = repetitions.map(({ instances }) =>
    instances.map(({ key }) => key ?? unfit('the keys are not known')),
  );
  if (!keys?.length || keys.length > MOST_INSTANCES || others.some((other) => String(other) !== String(keys)))
    return unfit('the keys differ between calls');
  narrowing.spellsKeys = true;
  return keys;
}

/** A list with an item for each instance, as a splat gives. */
export function listOfInstances(narrowing: Narrowing, read: InstanceReader): string {
  const { call } = narrowing;
  if (!repetitionArgument(call.block)) return `[${read(call.address)}]`;
  return choiceOfLists(narrowing, read) ?? listOver(narrowing, spellOutKeys(narrowing), read);
}

/** What is read of each instance, in the call's own shape: a list for `count`, a map for `for_each`, or the one value. */
export function shapedLikeCall(narrowing: Narrowing, read: InstanceReader): string {
  const { call } = narrowing;
  const repetition = repetitionArgument(call.block);
  if (!repetition) return read(call.address);
  if (repetition.name === 'count') return listOfInstances(narrowing, read);
  return mapOver(narrowing, spellOutKeys(narrowing), read);
}
