// The members that a `for` or a splat makes from a collection whose keys are known.
import { isIdentifier, type Expression, type For } from '../../../parser/index.js';
import { inClause, quote, referencesIn, rewritten, slug } from '../../editing/index.js';
import { isContainer, isDoubt, type Value } from '../../evaluate/index.js';
import { unfit } from '../unfit.js';
import { noteMember } from './attributes.js';
import { nameOf, type Output } from './borders.js';
import { callOf, codeAt, mention, originOf, partOf, textOf, valuesIn, type Code } from './code.js';
import { isKnown } from './knownness.js';
import { ifClause, type Loop, type Names, type Reading } from './member-kinds.js';

/** Throws `Unfit` unless its keys are known. The members of a set are its keys. */
export function requireKnownKeys(code: Code): void {
  const isOpen = (value: Value): boolean => value.kind === 'list' && value.form === 'set' && !!value.doubt;
  const isListed = (value: Value): boolean => value.kind === 'opaque' || (isContainer(value) && !isOpen(value));
  if (!valuesIn(code).every(isListed)) unfit(`only the apply tells how many members ${mention(code)} has`);
}

/** `heads` start the loops around the filter, as in `for key, subnet in subnets`. */
export function requireKnownFilter(code: Code, filter: string | undefined, ...heads: readonly string[]): void {
  const outcomes = heads.reduceRight((inner, head) => `[${head} : ${inner}]`, `(${filter ?? 'true'})`);
  if (filter && !isKnown(codeAt(code, outcomes)))
    unfit(`the filter ${mention(codeAt(code, `(${filter})`))} is not known either`);
}

/** An output such as `id` says less than the name of its call. */
export function namesOfOutput(output: Output): Names {
  const [own, call] = [nameOf(output), slug(output.call.replace(/^module\./, ''))];
  return /^(id|arn|name)s?$/.test(own) ? { name: call, otherName: `${call}_${own}` } : { name: own, otherName: call };
}

export function namesFor(code: Code): Names {
  const origin = originOf(code);
  const otherName = slug(textOf(code));
  if (origin?.kind === 'object')
    return { name: slug(origin.declaration.name + (/^\[("[^"]*"|\d+)\]/.exec(origin.steps)?.[0] ?? '')), otherName };
  if (origin) return origin.kind === 'output' ? namesOfOutput(origin) : { name: nameOf(origin), otherName };
  const inner = referencesIn(code.expression).find((each) => each !== code.expression);
  return inner ? namesFor(partOf(code, inner)) : { name: otherName, otherName };
}

/** A name for a loop variable that hides nothing which the code reads. */
function freeName(code: Code, wanted: string): string {
  const isUsed = new RegExp(`(?<![\\w.])${wanted}\\b`).test(textOf(code));
  return isUsed || !isIdentifier(wanted) ? freeName(code, `${wanted}_`) : wanted;
}

/** `[for name in names : x[name].id]` has one member for each different name. */
function loopOverIndex(
  code: Code,
  loop: For,
  keyName: string,
): Pick<Loop, 'head' | 'collection' | 'value'> | undefined {
  const { value, valueName, collection } = loop;
  const index = value.kind === 'reference' ? value.steps.find((step) => step.kind === 'index') : undefined;
  const isOwn = ({ root }: { root: string }): boolean => root === valueName;
  if (
    !index ||
    !referencesIn(index.key).some(isOwn) ||
    referencesIn(value).length !== referencesIn(index.key).length + 1
  )
    return undefined;
  const instead = (part: Expression, whole: Expression, text: string): string =>
    rewritten(new Map([['', code.source]]), { ...whole, file: '' }, [{ ...part, text }]);
  const isPlain = textOf(code, index.key) === valueName && !loop.condition;
  const isList = valuesIn(partOf(code, collection)).every(({ kind }) => kind === 'list');
  const names = `toset(${isPlain && isList ? textOf(code, collection) : instead(value, loop, textOf(code, index.key))})`;
  if (!isKnown(codeAt(code, names))) unfit(`\`${textOf(code, index.key)}\` is not known either`);
  return { head: `for ${keyName} in ${names}`, collection: names, value: instead(index.key, value, keyName) };
}

/** The loop with a name for its key. One over `values(x)` goes through `x`. */
export function withKey(
  code: Code,
  loop: For,
  wanted = 'key',
): { collection: Code; keyName: string; head: string; filter: string | undefined } {
  const [map] = loop.keyName ? [] : (callOf(partOf(code, loop.collection), /^values$/) ?? []);
  const collection = partOf(code, map ?? loop.collection);
  const keyName = loop.keyName ?? freeName(code, wanted);
  const head = `for ${keyName}, ${loop.valueName} ${inClause(textOf(collection))}`;
  return { collection, keyName, head, filter: loop.condition && textOf(code, loop.condition) };
}

/** `flatten([for a in x : [for b in y : …]])`. */
function ofInnerLoop(code: Code, outer: Loop, loop: For, reading: Reading): Loop {
  const { head, keyName, filter, collection } = withKey(code, loop, 'inner_key');
  const keys = codeAt(code, `[${outer.head} : [${head} : ${keyName}]]`);
  if (!isKnown(keys)) unfit(`only the apply tells how many members ${mention(collection)} has`);
  if (loop.value.kind === 'for' || loop.value.kind === 'tuple') unfit('it flattens more than two loops');
  requireKnownFilter(code, filter, outer.head, head);
  noteMember(reading, code);
  const isList = (value: Value): boolean => value.kind === 'list' && value.form !== 'set';
  const isNumbered = valuesIn(codeAt(code, outer.collection)).every(isList) || collection.expression.kind === 'tuple';
  const inner = { head, keyName, condition: filter, mayBothHoldSlash: !isNumbered };
  return { ...outer, value: textOf(code, loop.value), inner };
}

export function ofLoop(code: Code, loop: For, reading: Reading): Loop {
  const { collection, keyName, head, filter } = withKey(code, loop);
  const value = partOf(code, loop.value);
  requireKnownKeys(collection);
  requireKnownFilter(code, filter, head);
  const plain: Loop = {
    kind: 'loop',
    ...namesFor(collection),
    keyName,
    head,
    collection: textOf(collection),
    value: textOf(value),
    condition: filter,
  };
  if (reading.isFlattened) {
    const inner = value.expression.kind === 'for' && value.expression.shape === 'tuple' ? value.expression : undefined;
    if (inner) return ofInnerLoop(code, plain, inner, reading);
    const holdsLists = (list: Value): boolean => list.kind === 'list' && list.items.some(isCollection);
    if (valuesIn(code).some(holdsLists)) return byPosition(codeAt(code, `flatten(${textOf(code)})`), reading);
  }
  const indexName = freeName(code, 'key');
  const byIndex = loopOverIndex(code, loop, indexName);
  noteMember(reading, value, { collection, loop, isByIndex: !!byIndex });
  return byIndex ? { ...plain, ...byIndex, ...namesFor(value), keyName: indexName, condition: undefined } : plain;
}

/** Whether `flatten` would open it. */
export function isCollection(value: Value): boolean {
  const type = isDoubt(value) ? value.type?.kind : undefined;
  return isContainer(value) || /^(list|set|tuple|unsized)$/.test(type ?? '');
}

/** The last resort, for a list whose length is known. */
export function byPosition(code: Code, reading: Reading): Loop {
  requireKnownKeys(code);
  noteMember(reading, code);
  const collection = textOf(code);
  const head = `for index, value ${inClause(collection)}`;
  return {
    kind: 'loop',
    ...namesFor(code),
    keyName: 'index',
    head,
    collection,
    value: 'value',
    condition: undefined,
  };
}

/** `x[*].id` as the `for` that it stands for. */
export function splatAsLoop(code: Code): Code | undefined {
  const { expression } = code;
  const steps = expression.kind === 'reference' || expression.kind === 'access' ? expression.steps : [];
  const at = steps.findIndex(({ kind }) => kind === 'splat');
  const splat = steps[at];
  if (!splat || steps.slice(at + 1).some(({ kind }) => kind !== 'attribute')) return undefined;
  const collection = textOf(code, { start: expression.start, end: splat.start });
  const rest = textOf(code, { start: splat.end, end: expression.end });
  // A splat puts anything but a list into one.
  const isSingle = valuesIn(codeAt(code, collection)).some(({ kind }) => kind === 'mapping');
  return codeAt(code, isSingle ? `[${collection}${rest}]` : `[for item in ${collection} : item${rest}]`);
}

/** For a map that is made here, the list of its keys. */
export function keysAsList(map: Code): Code | undefined {
  const { expression } = map;
  const [names] = callOf(map, /^zipmap$/) ?? [];
  if (names) return partOf(map, names);
  if (expression.kind === 'object') {
    const keys = expression.items.map(({ key }) =>
      key.kind === 'literal' ? quote(String(key.value)) : textOf(partOf(map, key)),
    );
    return codeAt(map, `[${keys.join(', ')}]`);
  }
  if (expression.kind !== 'for' || expression.shape !== 'object' || !expression.key) return undefined;
  const { head, filter } = withKey(map, expression);
  return codeAt(map, `[${head} : ${textOf(map, expression.key)}${ifClause(filter)}]`);
}
