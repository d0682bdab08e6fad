// A `for_each` with known keys, and how to get from one of them to the key that it had.
import type { For } from '../../../parser/index.js';
import { asOperand, referencesIn, rewritten, type EditBuilder } from '../../editing/index.js';
import { unfit } from '../proposal.js';
import { assumptionsAbout } from './attributes.js';
import {
  callOf,
  codeAt,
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
import { freeName, hasKnownKeys, readMembers, type Members } from './members.js';

export interface NewKeys {
  readonly write: Writer;
  /** Code for the old key, from code for the new key and for its value. */
  readonly oldKey: (builder: EditBuilder, key: string, value: string) => string;
  /** Whether each old key was its own value. */
  readonly wasSet: boolean;
  readonly isByPosition: boolean;
  readonly assumptions: readonly string[];
}

function isByPosition(members: Members): boolean {
  if (members.kind === 'union') return members.parts.some(isByPosition);
  if (members.kind === 'choice') return isByPosition(members.whenTrue) || isByPosition(members.whenFalse);
  if (members.kind === 'output') return isByPosition(members.inner);
  if (members.kind === 'input') return members.calls.some(({ value }) => isByPosition(value));
  return members.kind === 'loop' && members.keyName === 'index';
}

function ofSet(code: Code): NewKeys {
  const { members, attributes } = readMembers(code, 'each');
  return {
    write: (builder) => mapCode(builder, members),
    oldKey: (_builder, _key, value) => value,
    wasSet: true,
    isByPosition: isByPosition(members),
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
  if (isOverKeys && oldValue === valueName && !condition) return ofSet(written);
  const ofItems = isOverKeys ? ofSet(written) : undefined;
  const [map] = loop.keyName ? [] : (callOf(written, /^values$/) ?? []);
  const collection = map ? partOf(code, map) : written;
  if (!ofItems && !hasKnownKeys(collection))
    unfit(`only the apply tells how many members \`${textOf(collection)}\` has`);
  const keyName = loop.keyName ?? freeName(code, 'key');
  const head = `for ${keyName}, ${valueName} in`;
  const filter = condition && textOf(code, condition);
  if (filter && !isKnown(codeAt(code, `[${head} ${asOperand(textOf(collection))} : (${filter})]`)))
    unfit(`the filter \`${filter}\` is not known either`);

  const source: Writer = (builder) => asOperand(ofItems?.write(builder) ?? textOf(collection));
  const isOfForm = (form: RegExp): boolean =>
    valuesIn(collection).some((each) => each.kind === 'list' && form.test(each.form));
  const field = value.kind === 'object' ? value.items.find((item) => textOf(code, item.value) === oldKey) : undefined;
  const isList = !ofItems && isOfForm(/^(?!set)/);
  return {
    write: (builder) => `{ ${head} ${source(builder)} : ${keyName} => ${oldValue}${filter ? ` if ${filter}` : ''} }`,
    oldKey(builder, newKey, newValue) {
      if (oldKey === oldValue) return newValue;
      if (field?.key.kind === 'literal' && /^\w+$/.test(textOf(code, field.key)))
        return `${newValue}.${textOf(code, field.key)}`;
      const lookedUp = !ofItems && isOfForm(/^set$/) ? newKey : `${source(builder)}[${newKey}]`;
      return asOperand(
        keyWith(code, loop, isList ? `tonumber(${newKey})` : newKey, oldValue === valueName ? newValue : lookedUp),
      );
    },
    wasSet: oldKey === oldValue,
    isByPosition: ofItems?.isByPosition ?? (isList && originOf(collection)?.kind !== 'object'),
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
  if (expression.kind !== 'conditional')
    return unfit(originOf(code) ? 'the keys are made in another module' : 'the map is not made by one `for`');
  const condition = textOf(code, expression.condition);
  if (!isKnown(partOf(code, expression.condition))) unfit(`\`${condition}\` is not known either`);
  const [yes, no] = [partOf(code, expression.whenTrue), partOf(code, expression.whenFalse)];
  if (!isEmptyMap(yes) && !isEmptyMap(no)) unfit('it chooses between two maps');
  const keys = newKeysFor(isEmptyMap(no) ? yes : no);
  const branch = (builder: EditBuilder, each: Code): string =>
    isEmptyMap(each) ? '{}' : asOperand(keys.write(builder));
  return { ...keys, write: (builder) => `${condition} ? ${branch(builder, yes)} : ${branch(builder, no)}` };
}
