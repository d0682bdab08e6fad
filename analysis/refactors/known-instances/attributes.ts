// A set drops equal members, and `compact` empty ones. Counting by the source is right only where there are none.
import { readsInstance, type For } from '../../../parser/index.js';
import { listed, referencesIn, repetitionArgument } from '../../editing/index.js';
import { stringOf } from '../../evaluate/index.js';
import { echoedArgument, isAlwaysSet, isIdentity } from '../../knowledge/index.js';
import { valuesOf } from '../../predict/index.js';
import { unfit } from '../unfit.js';
import { mention, originOf, pastLocals, textOf, withSteps, type Code, type Origin } from './code.js';

/** What the unknown members are read from, with what is certain of each. */
export type Attributes = Map<
  string,
  { readonly isSet: boolean; readonly isDistinct: boolean; readonly isSingle: boolean }
>;

export interface Notes {
  readonly attributes: Attributes;
  /** The code by which each single value was read. */
  readonly singles: Map<string, string>;
  /** The functions around the code that drop members, the innermost first. */
  readonly filters: readonly string[];
  /** `any` asks only whether there is a member, so that equal ones do no harm. */
  readonly need: 'each' | 'any';
}

type ObjectOrigin = Extract<Origin, { kind: 'object' }>;

function objectBehind(code: Code): ObjectOrigin | undefined {
  const origin = originOf(code);
  if (origin?.kind === 'local' || origin?.kind === 'output') return objectBehind(origin.value);
  return origin?.kind === 'object' ? origin : undefined;
}

/** Whether the instances are given an argument that they share, or may well share, such as their network's id. */
function isShared({ run }: Code, origin: ObjectOrigin): boolean {
  const { declaration, attribute } = origin;
  const written = declaration.block.attributes.get(echoedArgument(declaration.type, attribute) ?? attribute);
  if (!written || !repetitionArgument(declaration.block)) return false;
  if (!readsInstance(written.value)) return true;
  const texts = valuesOf(run, origin, written.value).flatMap((value) => stringOf(value) ?? []);
  return new Set(texts).size < texts.length;
}

/** Records where a member comes from. With `over`, it is the value of that loop. Throws `Unfit` where members are equal. */
export function noteMember(
  notes: Notes,
  value: Code,
  over?: { readonly collection: Code; readonly loop: For; readonly isByIndex: boolean },
  isSingle = false,
): void {
  const text = textOf(value);
  const names = referencesIn(value.expression).map(({ root }) => root);
  const mayMerge = notes.need === 'each' && notes.filters.some((name) => name !== 'compact');
  if (over && mayMerge && !names.some((name) => name === over.loop.valueName || name === over.loop.keyName))
    unfit(`every member is the same \`${text}\``);
  const isOfItem = !!over && value.expression.kind === 'reference' && value.expression.root === over.loop.valueName;
  const read = isOfItem
    ? withSteps(pastLocals(over.collection), `[0]${text.slice(over.loop.valueName.length)}`)
    : value;
  const origin = objectBehind(read);
  const isByKey = !!over && text.includes(`[${over.loop.keyName ?? ''}]`);
  if (origin && over && mayMerge && isShared(value, origin))
    unfit(
      `instances of \`${origin.declaration.address}\` share their \`${origin.attribute}\`, so only the apply tells how many differ`,
    );
  const single = origin && !over ? `${origin.scope.prefix}${origin.declaration.address}${origin.steps}` : undefined;
  // Two names may stand for one value.
  const isRepeat = single !== undefined && notes.singles.has(single) && notes.singles.get(single) !== text;
  if (single) notes.singles.set(single, text);
  const { kind, type = '', address } = origin?.declaration ?? {};
  const attribute = origin?.attribute ?? '';
  const name = origin ? `${address}.${attribute}` : mention(over?.collection ?? value).slice(1, -1);
  notes.attributes.set(name, {
    isSingle: isSingle && !notes.attributes.has(name),
    isSet: isAlwaysSet(type, attribute) || !notes.filters.includes('compact'),
    isDistinct:
      !mayMerge ||
      (!isRepeat &&
        kind === 'resource' &&
        isIdentity(type, attribute) &&
        (!over || isOfItem || over.isByIndex || isByKey)),
  });
}

export const noteSingle = (notes: Notes, value: Code): void => noteMember(notes, value, undefined, true);

export function assumptionsAbout(attributes: Attributes): string[] {
  const lacking = (what: 'isSet' | 'isDistinct'): string[] =>
    [...attributes].flatMap(([name, each]) => (each[what] ? [] : name));
  const [mayBeEmpty, mayRepeat] = [lacking('isSet'), lacking('isDistinct')];
  const isOne = (names: readonly string[]): boolean => names.length === 1 && !!attributes.get(names[0] ?? '')?.isSingle;
  const differs = isOne(mayRepeat)
    ? `${listed(mayRepeat)} equals no other member: it now counts by itself`
    : `no two values from ${listed(mayRepeat)} are equal: each now counts by itself`;
  const isSet = isOne(mayBeEmpty)
    ? `${listed(mayBeEmpty)} is never null or empty`
    : `no value from ${listed(mayBeEmpty)} is null or empty`;
  return [...(mayRepeat.length ? [differs] : []), ...(mayBeEmpty.length ? [isSet] : [])].map(
    (claim) => `It assumes that ${claim}.`,
  );
}
