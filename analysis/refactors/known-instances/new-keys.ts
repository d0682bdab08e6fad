// A `for_each` with known keys, and how to get from one of them to the key that it had.
import { isIdentifier, type For } from '../../../parser/index.js';
import { asOperand, inClause, referencesIn, rewritten, type EditBuilder } from '../../editing/index.js';
import { unfit } from '../proposal.js';
import { assumptionsAbout } from './attributes.js';
import {
  beforeSteps,
  callOf,
  codeAt,
  mention,
  isKnown,
  originOf,
  partOf,
  pastLocals,
  textOf,
  valuesIn,
  type Code,
  type Writer,
} from './code.js';
import { mapCode } from './map-code.js';
import { requireKnownFilter, requireKnownKeys, withKey } from './loops.js';
import { hasPart, ifClause } from './member-kinds.js';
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

function ofSet(code: Code): NewKeys {
  const { members, attributes } = readMembers(code, 'each');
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

/** The loop's key, with other code in the place of its variables. */
function keyWith(code: Code, { key, keyName, valueName }: For, newKey: string, item: string): string {
  const replacements = (key ? referencesIn(key) : []).flatMap(({ root, start }) => {
    const text = root === valueName ? item : root === keyName ? newKey : undefined;
    return text === undefined ? [] : { start, end: start + root.length, text };
  });
  return key ? rewritten(new Map([['', code.source]]), { ...key, file: '' }, replacements) : '';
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
  return {
    write: (builder) =>
      `{ for ${keyName}, ${valueName} ${inClause(source(builder))} : ${keyName} => ${oldValue}${ifClause(filter)} }`,
    oldKey(builder, newKey, newValue) {
      if (oldKey === oldValue) return newValue;
      if (fieldName) return `${newValue}.${fieldName}`;
      const lookedUp = forms.includes('set') ? newKey : `${beforeSteps(source(builder))}[${newKey}]`;
      const item = oldValue === valueName ? newValue : lookedUp;
      return asOperand(keyWith(code, loop, isList ? `tonumber(${newKey})` : newKey, item));
    },
    wasSet: false,
    isKeyInValue: oldKey === oldValue || !!fieldName || (oldValue === valueName && !readsKey),
    isByPosition: ofItems?.isByPosition ?? (isList && originOf(collection)?.kind !== 'object'),
    isPassedIn: ofItems?.isPassedIn ?? false,
    takesAsSet: [],
    assumptions: ofItems?.assumptions ?? [],
  };
}

const isEmptyMap = ({ expression }: Code): boolean => expression.kind === 'object' && !expression.items.length;

function isMap(code: Code): boolean {
  const { expression } = code;
  const origin = originOf(code);
  if (origin?.kind === 'local' || origin?.kind === 'output') return isMap(origin.value);
  if (origin?.kind === 'input') {
    const passed = origin.scope.caller?.call.block.attributes.get(origin.declaration.name)?.value;
    return !origin.steps && (passed?.kind === 'object' || (passed?.kind === 'for' && passed.shape !== 'tuple'));
  }
  if (expression.kind === 'conditional')
    return [expression.whenTrue, expression.whenFalse].some((each) => isMap(partOf(code, each)));
  return (
    expression.kind === 'object' ||
    (expression.kind === 'for' && expression.shape !== 'tuple') ||
    !!callOf(code, /^(merge|tomap|zipmap)$/)
  );
}

/** Throws `Unfit` where no known keys stand behind the unknown ones. */
export function newKeysFor(written: Code): NewKeys {
  const code = pastLocals(written);
  const { expression } = code;
  if (!isMap(code)) return ofSet(code);
  if (expression.kind === 'for') return ofLoop(code, expression);
  const [converted] = callOf(code, /^tomap$/) ?? [];
  if (converted) return newKeysFor(partOf(code, converted));
  const [names, values] = (callOf(code, /^zipmap$/) ?? []).map((list) => textOf(code, list));
  if (names && values)
    return newKeysFor(codeAt(code, `{ for index, name in ${names} : name => ${beforeSteps(values)}[index] }`));
  if (expression.kind !== 'conditional')
    return unfit(originOf(code) ? 'the keys are made in another module' : 'the map is not made by one `for`');
  const condition = textOf(code, expression.condition);
  if (!isKnown(partOf(code, expression.condition)))
    unfit(`${mention(partOf(code, expression.condition))} is not known either`);
  const [yes, no] = [partOf(code, expression.whenTrue), partOf(code, expression.whenFalse)];
  if (!isEmptyMap(yes) && !isEmptyMap(no)) unfit('it chooses between two maps');
  const keys = newKeysFor(isEmptyMap(no) ? yes : no);
  const branch = (builder: EditBuilder, each: Code): string =>
    isEmptyMap(each) ? '{}' : asOperand(keys.write(builder));
  return { ...keys, write: (builder) => `${condition} ? ${branch(builder, yes)} : ${branch(builder, no)}` };
}
