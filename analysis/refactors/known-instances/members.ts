// Follows a list or a set of unknown values back to the known collections that they come from.
import { distinct, type Conditional, type Expression } from '../../../parser/index.js';
import { stringOf } from '../../evaluate/index.js';
import { isEditable } from '../editable.js';
import { unfit } from '../unfit.js';
import { noteSingle, type Attributes } from './attributes.js';
import { inEachCall } from './borders.js';
import { callOf, codeAt, codeIn, mention, originOf, partOf, textOf, valuesIn, type Code, type Origin } from './code.js';
import { isKnown } from './knownness.js';
import { byPosition, isCollection, keysAsList, namesFor, ofLoop, splatAsLoop } from './loops.js';
import type { Members, Reading } from './member-kinds.js';
import { asConditional, optionalMember } from './optional-values.js';

const NONE: Members = { kind: 'union', parts: [] };

/** The code with what stood around it. */
function filtered(code: string, { filters, isFlattened, wantsKeys }: Reading): string {
  const flat = wantsKeys ? `keys(${code})` : isFlattened ? `flatten([${code}])` : code;
  return distinct(filters).reduce((inner, name) => `${name}(${inner})`, flat);
}

function known(place: Code, code: string): Members {
  const items = valuesIn(codeAt(place, code)).flatMap((value) => (value.kind === 'list' ? value.items : []));
  return { kind: 'known', code, present: items.flatMap((item) => stringOf(item) ?? []) };
}

function through(reading: Reading, filter: string): Reading {
  reading.allFilters.add(filter);
  return { ...reading, filters: [filter, ...reading.filters] };
}

/** Whether it may give null or an empty string in the place of a value. */
function isOptional(code: Code): boolean {
  const origin = originOf(code);
  if (origin?.kind === 'local' || origin?.kind === 'output') return isOptional(origin.value);
  return origin?.kind === 'input' || code.expression.kind === 'conditional' || !!asConditional(code);
}

function ofItem(code: Code, reading: Reading): Members {
  const { expression } = code;
  const asList = filtered(`[${textOf(code)}]`, { ...reading, isFlattened: false });
  const isNothing = expression.kind === 'literal' && (expression.value === null || expression.value === '');
  if (isNothing && reading.filters.includes('compact')) return NONE;
  if (reading.isFlattened && valuesIn(code).some(isCollection)) return membersOf(code, reading);
  const conditional = asConditional(code);
  if (conditional) return ofItem(conditional, reading);
  if (isKnown(code)) return known(code, reading.isFlattened ? filtered(textOf(code), reading) : asList);
  if (expression.kind === 'conditional') return ofChoice(code, expression, (branch) => ofItem(branch, reading));
  const origin = isOptional(code) ? originOf(code) : undefined;
  if (origin?.kind === 'local') return ofItem(origin.value, reading);
  if (origin?.kind === 'output' && isEditable(origin))
    return { kind: 'output', origin, inner: ofItem(origin.value, reading) };
  if (origin?.kind === 'input')
    return {
      kind: 'input',
      origin,
      code: asList,
      calls: inEachCall(code, origin, (argument) => ofItem(argument, reading)),
    };
  noteSingle(reading, code);
  return { kind: 'one', ...namesFor(code), code: textOf(code) };
}

function ofChoice(code: Code, choice: Conditional, read: (branch: Code) => Members): Members {
  const condition = partOf(code, choice.condition);
  if (!isKnown(condition)) unfit(`${mention(condition)} is not known either`);
  const [whenTrue, whenFalse] = [read(partOf(code, choice.whenTrue)), read(partOf(code, choice.whenFalse))];
  return { kind: 'choice', condition: textOf(code, choice.condition), whenTrue, whenFalse };
}

function ofConditional(code: Code, choice: Conditional, reading: Reading): Members {
  const optional = isKnown(partOf(code, choice.condition)) ? undefined : optionalMember(code);
  if (!optional) return ofChoice(code, choice, (branch) => membersOf(branch, reading));
  const members = ofItem(optional, through(reading, 'compact'));
  return members.kind === 'input' ? { ...members, code: filtered(textOf(code), reading) } : members;
}

function ofOrigin(code: Code, origin: Origin, reading: Reading): Members {
  if (origin.kind === 'local') return membersOf(origin.value, reading);
  if (origin.kind === 'output' && isEditable(origin))
    return { kind: 'output', origin, inner: membersOf(origin.value, reading) };
  if (origin.kind !== 'input' && reading.wantsKeys) unfit(`only the apply tells the keys of ${mention(code)}`);
  if (origin.kind !== 'input') return byPosition(code, reading);
  const type = origin.declaration.block.attributes.get('type');
  const isSet = !!type && !origin.steps && textOf(codeIn(code.run, origin, type)).startsWith('set');
  const inCall = isSet ? through(reading, 'toset') : reading;
  const calls = inEachCall(code, origin, (argument) => membersOf(argument, inCall));
  return { kind: 'input', origin, code: filtered(textOf(code), reading), calls };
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

function ofValues(map: Code, reading: Reading): Members {
  const loop = codeAt(map, `[for value in ${textOf(map)} : value]`);
  return loop.expression.kind === 'for' ? ofLoop(loop, loop.expression, reading) : byPosition(map, reading);
}

/** The known items stay together in one list. */
function ofTuple(items: readonly Code[], reading: Reading): Members {
  const parts = items.map((item) => ofItem(item, reading));
  const knownItems = items.filter((_, i) => parts[i]?.kind === 'known');
  if (knownItems.length < 2) return unionOf(parts);
  const code = filtered(`[${knownItems.map((item) => textOf(item)).join(', ')}]`, reading);
  const present = parts.flatMap((part) => (part.kind === 'known' ? part.present : []));
  return unionOf([...parts.filter(({ kind }) => kind !== 'known'), { kind: 'known', code, present }]);
}

/** The keys of a map, as the members of a list. */
function ofKeys(map: Code, reading: Reading): Members {
  const merged = callOf(map, /^(merge|tomap)$/);
  if (merged) {
    reading.allFilters.add('merge');
    return unionOf(merged.map((part) => membersOf(partOf(map, part), reading)));
  }
  const list = keysAsList(map);
  if (list) return membersOf(list, { ...reading, wantsKeys: false });
  const origin = originOf(map) ?? unfit(`only the apply tells the keys of ${mention(map)}`);
  return ofOrigin(map, origin, reading);
}

function membersOf(code: Code, reading: Reading): Members {
  const { expression } = code;
  const inner = (part: Expression, how = reading): Members => membersOf(partOf(code, part), how);
  if (/^(toset\(\[\]\)|\[\]|\{\})$/.test(textOf(code))) return NONE;
  if (isKnown(code)) return known(code, filtered(textOf(code), reading));
  if (expression.kind === 'conditional') return ofConditional(code, expression, reading);
  if (reading.wantsKeys) return ofKeys(code, reading);
  if (expression.kind === 'tuple')
    return ofTuple(
      expression.items.map((item) => partOf(code, item)),
      reading,
    );
  if (expression.kind === 'for' && expression.shape === 'tuple') {
    const { value, valueName, condition, collection } = expression;
    const isOverMap = valuesIn(partOf(code, collection)).some(({ kind }) => kind === 'mapping');
    const isIdle = textOf(code, value) === valueName && !condition && !isOverMap;
    return isIdle ? inner(collection) : ofLoop(code, expression, reading);
  }
  const joined = callOf(code, /^(concat|setunion)$/);
  const ofParts = callOf(code, /^setunion$/) ? through(reading, 'toset') : reading;
  if (joined) return unionOf(joined.map((part) => inner(part, ofParts)));
  const [only] = callOf(code, /^(toset|tolist|sort|distinct|compact|flatten|values|keys)$/) ?? [];
  if (only && expression.kind === 'call') {
    const { name } = expression;
    if (name === 'values') return ofValues(partOf(code, only), reading);
    if (name === 'keys') return inner(only, { ...reading, isFlattened: false, wantsKeys: true });
    if (name === 'flatten') return inner(only, { ...reading, isFlattened: true });
    return inner(only, /^(tolist|sort)$/.test(name) ? reading : through(reading, name));
  }
  const loop = splatAsLoop(code);
  if (loop) return membersOf(loop, reading);
  const origin = originOf(code);
  return origin ? ofOrigin(code, origin, reading) : byPosition(code, reading);
}

/** Throws `Unfit` where no known collection stands behind them. */
export function readMembers(
  code: Code,
  need: Reading['need'],
  wantsKeys = false,
): { members: Members; attributes: Attributes; mergesEqual: boolean } {
  const attributes: Attributes = new Map();
  const allFilters = new Set<string>();
  const members = membersOf(code, {
    filters: [],
    allFilters,
    isFlattened: false,
    wantsKeys,
    attributes,
    singles: new Map(),
    need,
  });
  return { members, attributes, mergesEqual: [...allFilters].some((name) => name !== 'compact') };
}
