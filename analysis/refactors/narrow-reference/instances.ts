// Code that names each instance of a module call. Only a literal key reaches a single output.
import { distinct, spanOf, type Attribute, type InstanceKey } from '../../../parser/index.js';
import { fixedKeys, type FixedKeys } from '../../compare/index.js';
import { keyText, listed, quote, repetitionArgument, sourceText } from '../../editing/index.js';
import { unfit } from '../unfit.js';
import type { InstanceReader, Narrowing } from './narrowing.js';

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
  return pairs.length > 1 || pairs[0]?.includes('\n')
    ? `{\n${pairs.join('\n')}\n}`
    : `{${pairs.map((pair) => ` ${pair} `).join()}}`;
}

/** Why the keys cannot be written out. */
function sourceOfKeys({ call }: Narrowing, repetition: Attribute): string {
  const sources = call.references.filter(({ holder }) => holder === repetition).map(({ target }) => target);
  const source = sources.length ? listed(distinct(sources), 2) : 'outside the source';
  return `its instances come from ${source}, and only a literal key reaches a single output`;
}

/** Code for the call's instances. Where a condition chooses their keys, it chooses the code too. */
function overKeys(
  narrowing: Narrowing,
  repetition: Attribute,
  write: (keys: readonly InstanceKey[]) => string,
): string {
  const { knot, writer } = narrowing;
  const code = (fixed: FixedKeys, isNested: boolean): string => {
    if (fixed.kind === 'listed') {
      narrowing.spellsKeys ||= !isNested || repetition.name === 'for_each';
      return write(fixed.keys);
    }
    const condition = sourceText(knot.configuration.files, spanOf(fixed.file, fixed.condition));
    const choice = `${condition} ? ${code(fixed.whenTrue, true)} : ${code(fixed.whenFalse, true)}`;
    return isNested ? `(${choice})` : choice;
  };
  const fixed = fixedKeys(knot.run.given.runtime, writer.module, repetition);
  return code(fixed ?? unfit(sourceOfKeys(narrowing, repetition)), false);
}

/** A list with an item for each instance, as a splat gives. */
export function listOfInstances(narrowing: Narrowing, read: InstanceReader): string {
  const { call } = narrowing;
  const repetition = repetitionArgument(call.block);
  if (!repetition) return `[${read(call.address)}]`;
  return overKeys(narrowing, repetition, (keys) => listOver(narrowing, keys, read));
}

/** What is read of each instance, in the call's own shape: a list for `count`, a map for `for_each`, or the one value. */
export function shapedLikeCall(narrowing: Narrowing, read: InstanceReader): string {
  const { call } = narrowing;
  const repetition = repetitionArgument(call.block);
  if (!repetition) return read(call.address);
  if (repetition.name === 'count') return listOfInstances(narrowing, read);
  return overKeys(narrowing, repetition, (keys) => mapOver(narrowing, keys, read));
}
