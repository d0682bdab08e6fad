// A `for_each` with known keys, and how to get from one of them to the key that it had.
import { isIdentifier, remembered, type For } from '../../../parser/index.js';
import { addLocal, asOperand, inClause, referencesIn, rewritten, type EditBuilder } from '../../editing/index.js';
import { typeOf } from '../../evaluate/index.js';
import { editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { assumptionsAbout, type Attributes } from './attributes.js';
import { inEachCall } from './borders.js';
import {
  beforeSteps,
  callOf,
  codeAt,
  originOf,
  partOf,
  pastLocals,
  textOf,
  valuesIn,
  type Code,
  type Writer,
} from './code.js';
import { isKnown } from './knownness.js';
import { mapCode } from './map-code.js';
import { requireKnownFilter, requireKnownKeys, withKey } from './loops.js';
import { hasPart, ifClause, type Members } from './member-kinds.js';
import { readMembers } from './members.js';

export interface NewKeys {
  readonly write: Writer;
  /** Code for the old key, from code for the new key and for its value. */
  readonly oldKey: (builder: EditBuilder, key: string, value: string) => string;
  /** Whether the old collection was a set, whose members are its keys. */
  readonly wasSet: boolean;
  /** Whether the old key can be had from the value alone. */
  readonly isKeyInValue: boolean;
  readonly isByPosition: boolean;
  /** Whether the keys come in a variable of their own, so that other calls keep theirs. */
  readonly isPassedIn: boolean;
  readonly takesAsSet: readonly string[];
  readonly assumptions: readonly string[];
}

function ofMembers(members: Members, attributes: Attributes): NewKeys {
  return {
    write: (builder) => mapCode(builder, members),
    oldKey: (_builder, _key, value) => value,
    wasSet: true,
    isByPosition: hasPart(members, (part) => part.kind === 'loop' && part.keyName === 'index'),
    isPassedIn: hasPart(members, ({ kind }) => kind === 'input'),
    isKeyInValue: true,
    takesAsSet: [...attributes.keys()],
    assumptions: assumptionsAbout(attributes),
  };
}

function ofSet(code: Code): NewKeys {
  const { members, attributes } = readMembers(code, 'each');
  return ofMembers(members, attributes);
}

/** The loop's key, with other code in the place of its variables. */
function keyWith(code: Code, { key, keyName, valueName }: For, newKey: string, item: string): string {
  const replacements = (key ? referencesIn(key) : []).flatMap(({ root, start }) => {
    const text = root === valueName ? item : root === keyName ? newKey : undefined;
    return text === undefined ? [] : { start, end: start + root.length, text };
  });
  return key ? rewritten(new Map([['', code.source]]), { ...key, file: '' }, replacements) : '';
}

/** A key is always text, and what it was made from may be a number. */
function isKeyText(code: Code, head: string, key: string): boolean {
  const keys = valuesIn(codeAt(code, `[${head} : ${key}]`)).flatMap((value) => {
    if (value.kind === 'sampled') return [value.sample];
    return value.kind === 'list' ? value.items : [];
  });
  return keys.every((each) => typeOf(each)?.kind === 'string' || each.kind === 'undecided');
}

/** `{ for subnet in subnets : subnet.id => … }`. Its keys all differ, or Terraform would have refused it. */
function ofLoop(code: Code, loop: For): NewKeys {
  const { key, value, valueName, condition } = loop;
  if (loop.shape !== 'object' || !key) return unfit('it groups its members by a value that is not known');
  const written = partOf(code, loop.collection);
  const [oldKey, oldValue] = [textOf(code, key), textOf(code, value)];
  const isOverKeys = oldKey === valueName && !loop.keyName && valuesIn(written).every(({ kind }) => kind !== 'mapping');
  if (isOverKeys && oldValue === valueName && !condition) return { ...ofSet(written), wasSet: false };
  const ofItems = isOverKeys ? ofSet(written) : undefined;
  const { collection, keyName, head, filter } = withKey(code, loop);
  if (!ofItems) requireKnownKeys(collection);
  requireKnownFilter(code, filter, head);

  const source: Writer = (builder) => ofItems?.write(builder) ?? textOf(collection);
  const forms = ofItems ? [] : valuesIn(collection).flatMap((each) => (each.kind === 'list' ? each.form : []));
  const isList = forms.some((form) => form !== 'set');
  const field = value.kind === 'object' ? value.items.find((item) => textOf(code, item.value) === oldKey) : undefined;
  const fieldName =
    field?.key.kind === 'literal' && isIdentifier(String(field.key.value)) ? String(field.key.value) : undefined;
  const readsKey = referencesIn(key).some(({ root }) => root === loop.keyName);
  const isText = (key.kind === 'template' && key.parts.length > 1) || isKeyText(code, head, oldKey);
  const keyValue: NewKeys['oldKey'] = (builder, newKey, newValue) => {
    if (oldKey === oldValue) return newValue;
    if (fieldName) return `${newValue}.${fieldName}`;
    const lookedUp = forms.includes('set') ? newKey : `${beforeSteps(source(builder))}[${newKey}]`;
    const item = oldValue === valueName ? newValue : lookedUp;
    return keyWith(code, loop, isList ? `tonumber(${newKey})` : newKey, item);
  };
  return {
    write: (builder) =>
      `{ for ${keyName}, ${valueName} ${inClause(source(builder))} : ${keyName} => ${oldValue}${ifClause(filter)} }`,
    oldKey: (...args) => (isText ? asOperand(keyValue(...args)) : `tostring(${keyValue(...args)})`),
    wasSet: false,
    isKeyInValue: oldKey === oldValue || !!fieldName || (oldValue === valueName && !readsKey),
    isByPosition: ofItems?.isByPosition ?? (isList && originOf(collection)?.kind !== 'object'),
    isPassedIn: ofItems?.isPassedIn ?? false,
    takesAsSet: [],
    assumptions: ofItems?.assumptions ?? [],
  };
}

/** For any other map: each new key leads to an old one, and that to the value. `block` is where the `for_each` is. */
function throughOldKeys(block: Code, map: Code): NewKeys {
  const { members, attributes } = readMembers(map, 'each', true);
  const { module, declaration } = editable(block);
  const locals = new Map<EditBuilder, string>();
  const oldKeys: Writer = (builder) =>
    remembered(locals, builder, () =>
      addLocal(builder, module, declaration.span, `${declaration.name}_keys`, mapCode(builder, members)),
    );
  return {
    ...ofMembers(members, attributes),
    write: (builder) => `{ for key, old_key in ${oldKeys(builder)} : key => ${beforeSteps(textOf(map))}[old_key] }`,
    oldKey: (builder, key) => `${oldKeys(builder)}[${key}]`,
    wasSet: false,
    isKeyInValue: false,
  };
}

const isEmptyMap = ({ expression }: Code): boolean => expression.kind === 'object' && !expression.items.length;

function isMap(code: Code): boolean {
  const { expression } = code;
  const origin = originOf(code);
  if (origin?.kind === 'local' || origin?.kind === 'output') return isMap(origin.value);
  if (origin?.kind === 'input') return !isKnown(code) && inEachCall(code, origin, isMap).some(({ value }) => value);
  if (expression.kind === 'conditional')
    return [expression.whenTrue, expression.whenFalse].some((each) => isMap(partOf(code, each)));
  const isMade = expression.kind === 'object' || (expression.kind === 'for' && expression.shape !== 'tuple');
  return isMade || !!callOf(code, /^(merge|tomap|zipmap)$/);
}

function ofMap(block: Code, written: Code): NewKeys {
  const code = pastLocals(written);
  const { expression } = code;
  if (expression.kind === 'for') return ofLoop(code, expression);
  const [converted] = callOf(code, /^tomap$/) ?? [];
  if (converted) return ofMap(block, partOf(code, converted));
  const [names, values] = (callOf(code, /^zipmap$/) ?? []).map((list) => textOf(code, list));
  if (names && values)
    return ofMap(block, codeAt(code, `{ for index, name in ${names} : name => ${beforeSteps(values)}[index] }`));
  if (expression.kind !== 'conditional') return throughOldKeys(block, code);
  const [yes, no] = [partOf(code, expression.whenTrue), partOf(code, expression.whenFalse)];
  const isPlain = isKnown(partOf(code, expression.condition)) && (isEmptyMap(yes) || isEmptyMap(no));
  if (!isPlain) return throughOldKeys(block, code);
  const keys = ofMap(block, isEmptyMap(no) ? yes : no);
  const branch = (builder: EditBuilder, each: Code): string =>
    isEmptyMap(each) ? '{}' : asOperand(keys.write(builder));
  return {
    ...keys,
    write: (builder) => `${textOf(code, expression.condition)} ? ${branch(builder, yes)} : ${branch(builder, no)}`,
  };
}

/** Throws `Unfit` where no known keys stand behind the unknown ones. */
export function newKeysFor(forEach: Code): NewKeys {
  return isMap(forEach) ? ofMap(forEach, forEach) : ofSet(forEach);
}
