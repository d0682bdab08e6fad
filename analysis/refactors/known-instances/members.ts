// Follows a list or a set of unknown values back to the known collections that they come from.
import { isIdentifier, type Expression, type For } from '../../../parser/index.js';
import { referencesIn, rewritten, slug } from '../../editing/index.js';
import { isContainer, type Value } from '../../evaluate/index.js';
import { isEditable, unfit } from '../proposal.js';
import { noteMember, type Attributes } from './attributes.js';
import { inEachCall, nameOf, type Input, type Output, type Passed } from './borders.js';
import { callOf, codeAt, codeIn, isKnown, originOf, partOf, textOf, valuesIn, type Code, type Origin } from './code.js';

/** One member for each of a known collection's. */
export interface Loop {
  readonly kind: 'loop';
  readonly name: string;
  readonly keyName: string;
  /** As in `for key, subnet in aws_subnet.private`. */
  readonly head: string;
  readonly collection: string;
  readonly value: string;
  readonly condition: string | undefined;
}

export type Members =
  /** Known members, which are their own keys. */
  | { readonly kind: 'known'; readonly code: string }
  | { readonly kind: 'one'; readonly name: string; readonly code: string }
  | Loop
  | { readonly kind: 'union'; readonly parts: readonly Members[] }
  | { readonly kind: 'choice'; readonly condition: string; readonly whenTrue: Members; readonly whenFalse: Members }
  | { readonly kind: 'output'; readonly origin: Output; readonly inner: Members }
  /** `code` is what the module has for a call that passes nothing new. */
  | {
      readonly kind: 'input';
      readonly origin: Input;
      readonly code: string;
      readonly calls: readonly Passed<Members>[];
    };

interface Reading {
  /** The functions around the code that drop members, the innermost first. */
  readonly filters: readonly string[];
  readonly isFlattened: boolean;
  readonly attributes: Attributes;
  /** `any` asks only whether there is a member, so that equal ones do no harm. */
  readonly need: 'each' | 'any';
}

const filtered = (code: string, { filters, isFlattened }: Reading): string =>
  filters.reduce(
    (inner, name) => `${name}(${inner})`,
    isFlattened && !/^\[[^[]*\]$/.test(code) ? `flatten([${code}])` : code,
  );

/** Whether its keys are known. The members of a set are its keys. */
export function hasKnownKeys(code: Code): boolean {
  const isOpen = (value: Value): boolean => value.kind === 'list' && value.form === 'set' && !!value.doubt;
  return valuesIn(code).every((value) => value.kind === 'opaque' || (isContainer(value) && !isOpen(value)));
}

function nameFor(code: Code): string {
  const origin = originOf(code);
  if (origin?.kind === 'object')
    return slug(origin.declaration.name + (/^\[("[^"]*"|\d+)\]/.exec(origin.steps)?.[0] ?? ''));
  if (origin) return nameOf(origin);
  const inner = referencesIn(code.expression).find((each) => each !== code.expression);
  return inner ? nameFor(partOf(code, inner)) : slug(textOf(code));
}

/** A name for a loop variable that hides nothing which the code reads. */
export function freeName(code: Code, wanted: string): string {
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

function ofLoop(code: Code, loop: For, reading: Reading): Members {
  const written = partOf(code, loop.collection);
  const [map] = loop.keyName ? [] : (callOf(written, /^values$/) ?? []);
  const collection = map ? partOf(code, map) : written;
  const { valueName } = loop;
  const condition = loop.condition && textOf(code, loop.condition);
  const value = textOf(code, loop.value);
  if (value === valueName && !condition && valuesIn(written).every(({ kind }) => kind !== 'mapping') && !map)
    return membersOf(written, reading);
  if (!hasKnownKeys(collection)) unfit(`only the apply tells how many members \`${textOf(collection)}\` has`);
  const keyName = loop.keyName ?? freeName(code, 'key');
  const head = `for ${keyName}, ${valueName} in ${textOf(code, map ?? loop.collection)}`;
  if (condition && !isKnown(codeAt(code, `[${head} : (${condition})]`)))
    unfit(`the filter \`${condition}\` is not known either`);
  const isNested = (list: Value): boolean => list.kind === 'list' && list.items.some(isContainer);
  if (reading.isFlattened && valuesIn(code).some(isNested))
    return byPosition(codeAt(code, `flatten(${textOf(code)})`), reading);
  const byIndex = loopOverIndex(code, loop, freeName(code, 'key'));
  noteMember(reading, partOf(code, loop.value), { collection, loop });
  if (byIndex)
    return {
      kind: 'loop',
      name: nameFor(partOf(code, loop.value)),
      keyName: freeName(code, 'key'),
      condition: undefined,
      ...byIndex,
    };
  return { kind: 'loop', name: nameFor(collection), keyName, head, collection: textOf(collection), value, condition };
}

/** The last resort, for a list whose length is known. */
function byPosition(code: Code, reading: Reading): Members {
  const collection = textOf(code);
  if (!hasKnownKeys(code)) unfit(`only the apply tells how many members \`${collection}\` has`);
  noteMember(reading, code);
  const head = `for index, value in ${collection}`;
  return {
    kind: 'loop',
    name: nameFor(code),
    keyName: 'index',
    head,
    collection,
    value: 'value',
    condition: undefined,
  };
}

/** `x[*].id` as the `for` that it stands for. */
function splatAsLoop(code: Code): Code | undefined {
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

function ofItem(code: Code, reading: Reading): Members {
  if (isKnown(code) && !mayFillLater(code)) return { kind: 'known', code: filtered(`[${textOf(code)}]`, reading) };
  const isList = valuesIn(code).some(
    (value) =>
      isContainer(value) ||
      ('type' in value && value.type?.kind !== 'string' && value.type?.kind !== 'dynamic' && !!value.type),
  );
  if (reading.isFlattened && isList) return membersOf(code, reading);
  const { expression } = code;
  if (expression.kind === 'conditional') return ofChoice(code, expression, (branch) => ofItem(branch, reading));
  const origin = originOf(code);
  if (origin?.kind === 'local' && origin.value.expression.kind === 'conditional') return ofItem(origin.value, reading);
  noteMember(reading, code);
  return { kind: 'one', name: nameFor(code), code: textOf(code) };
}

function ofChoice(
  code: Code,
  choice: Extract<Expression, { kind: 'conditional' }>,
  read: (branch: Code) => Members,
): Members {
  const condition = textOf(code, choice.condition);
  if (!isKnown(partOf(code, choice.condition))) unfit(`\`${condition}\` is not known either`);
  return {
    kind: 'choice',
    condition,
    whenTrue: read(partOf(code, choice.whenTrue)),
    whenFalse: read(partOf(code, choice.whenFalse)),
  };
}

function ofOrigin(code: Code, origin: Origin, reading: Reading): Members {
  if (origin.kind === 'local') return membersOf(origin.value, reading);
  if (origin.kind === 'output' && isEditable(origin))
    return { kind: 'output', origin, inner: membersOf(origin.value, reading) };
  if (origin.kind !== 'input') return byPosition(code, reading);
  const type = origin.declaration.block.attributes.get('type');
  const isSet = !!type && !origin.steps && textOf(codeIn(code.run, origin, type)).startsWith('set');
  const inCall = { ...reading, filters: isSet ? ['toset', ...reading.filters] : reading.filters };
  const calls = inEachCall(code, origin, (argument) => membersOf(argument, inCall));
  return { kind: 'input', origin, code: filtered(textOf(code), reading), calls };
}

/** A resource that has no instance now gives a known empty list, but not under other variables. */
function mayFillLater(code: Code): boolean {
  const isEmpty = valuesIn(code).every((value) => value.kind === 'list' && !value.items.length);
  const isResource = (part: Expression): boolean => originOf(partOf(code, part))?.declaration.kind === 'resource';
  return isEmpty && referencesIn(code.expression).some(isResource);
}

function unionOf(parts: readonly Members[]): Members {
  const flat = parts.flatMap((part) => (part.kind === 'union' ? part.parts : [part]));
  // The same code twice is one member of a set.
  const isRepeat = (part: Members, i: number): boolean =>
    (part.kind === 'one' || part.kind === 'loop') &&
    flat.slice(0, i).some((other) => other.kind === part.kind && JSON.stringify(other) === JSON.stringify(part));
  if (flat.some(isRepeat)) unfit('it lists the same value twice');
  return flat.length === 1 && flat[0] ? flat[0] : { kind: 'union', parts: flat };
}

function membersOf(code: Code, reading: Reading): Members {
  const { expression } = code;
  const inner = (part: Expression, how = reading): Members => membersOf(partOf(code, part), how);
  if (isKnown(code) && !mayFillLater(code)) return { kind: 'known', code: filtered(textOf(code), reading) };
  if (expression.kind === 'conditional') return ofChoice(code, expression, (branch) => membersOf(branch, reading));
  if (expression.kind === 'tuple') return unionOf(expression.items.map((item) => ofItem(partOf(code, item), reading)));
  if (expression.kind === 'for' && expression.shape === 'tuple') return ofLoop(code, expression, reading);
  const joined = callOf(code, /^(concat|setunion)$/);
  const asSet = { ...reading, filters: ['toset', ...reading.filters] };
  if (joined) return unionOf(joined.map((part) => inner(part, callOf(code, /^setunion$/) ? asSet : reading)));
  const [only] = callOf(code, /^(toset|tolist|sort|distinct|compact|flatten|values)$/) ?? [];
  if (only && expression.kind === 'call') {
    const { name } = expression;
    if (name === 'values') return membersOf(codeAt(code, `[for item in ${textOf(code, only)} : item]`), reading);
    if (name === 'flatten') return inner(only, { ...reading, isFlattened: true });
    return inner(only, /^(tolist|sort)$/.test(name) ? reading : { ...reading, filters: [name, ...reading.filters] });
  }
  const loop = splatAsLoop(code);
  if (loop) return membersOf(loop, reading);
  const origin = originOf(code);
  return origin ? ofOrigin(code, origin, reading) : byPosition(code, reading);
}

/** Throws `Unfit` where no known collection stands behind them. */
export function readMembers(code: Code, need: Reading['need']): { members: Members; attributes: Attributes } {
  const attributes: Attributes = new Map();
  return { members: membersOf(code, { filters: [], isFlattened: false, attributes, need }), attributes };
}
