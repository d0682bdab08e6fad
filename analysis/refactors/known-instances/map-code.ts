// The members as a map whose keys are known during plan.
import { distinct, parseExpression } from '../../../parser/index.js';
import { asOperand, keyText, type EditBuilder } from '../../editing/index.js';
import { addCompanion, addOutputBeside, nameOf } from './borders.js';
import { KNOWN_PREFIX, leavesOf, partNames, writtenMembers } from './key-names.js';
import { ifClause, type Loop, type Members } from './member-kinds.js';

type Union = Extract<Members, { kind: 'union' }>;
type Input = Extract<Members, { kind: 'input' }>;

/** How the keys of a part start. */
interface Keys {
  readonly prefix: string;
  /** All known members share one, so that a value which two parts list is still one instance. */
  readonly knownPrefix: string;
  /** Collects the variables in which a call may pass members. */
  readonly passed: string[];
  /** Whether the code is used only where such a variable is set. */
  readonly isPassed: boolean;
}

const asSet = (code: string): string => {
  const expression = parseExpression(code);
  return expression?.kind === 'call' && /^(toset|setunion)$/.test(expression.name) ? code : `toset(${code})`;
};
const after = (prefix: string, key: string): string => (prefix ? `"${prefix}-\${${key}}"` : key);

export const ownKeys = (code: string, prefix = ''): string =>
  `{ for value in ${asSet(code)} : ${after(prefix, 'value')} => value }`;

/** The members for a call that passes nothing new. Each is known there. */
function asBefore(members: Members): string {
  if (members.kind === 'union')
    return members.parts.length ? `setunion(${members.parts.map(asBefore).join(', ')})` : '[]';
  if (members.kind !== 'choice') return 'code' in members ? members.code : '[]';
  const [yes, no] = [members.whenTrue, members.whenFalse].map((each) => asSet(asBefore(each)));
  return `${members.condition} ? ${yes} : ${no}`;
}

function mergedCode(builder: EditBuilder, { parts }: Union, keys: Keys, otherKeys: readonly string[]): string {
  const names = partNames(parts, otherKeys);
  const fields: string[] = [];
  const maps: string[] = [];
  for (const [i, part] of parts.entries()) {
    const prefix = [keys.prefix, names[i] || KNOWN_PREFIX].filter(Boolean).join('-');
    if (part.kind === 'one') fields.push(`${keyText(prefix)} = ${part.code}`);
    else maps.push(partCode(builder, part, { ...keys, prefix }));
  }
  const object = fields.length > 1 ? `{\n${fields.join('\n')}\n}` : `{ ${fields.join()} }`;
  const all = fields.length ? [object, ...maps] : maps;
  return all.length > 1 ? `merge(\n${all.join(',\n')},\n)` : (all[0] ?? '{}');
}

/**
 * `merge` silently drops one of two equal keys, so each part's keys start with a name of its own. Known members stay
 * their own keys only where all are written out, so that the names can avoid them.
 */
function unionCode(builder: EditBuilder, union: Union, keys: Keys): string {
  const written = writtenMembers(union);
  if (written) return mergedCode(builder, union, keys, written);
  const leaves = leavesOf(union);
  const inputs = leaves.filter(({ kind }) => kind === 'input');
  const mayAllBeKnown = leaves.every(({ kind }) => kind === 'input' || kind === 'known');
  if (mayAllBeKnown && !inputs.length) return ownKeys(asBefore(union));
  const isPassed = mayAllBeKnown && inputs.length === 1;
  const inner: Keys = { ...keys, knownPrefix: KNOWN_PREFIX, passed: [], isPassed };
  // A new key that is also an old one is harder to move to. But a module's names must not depend on one root's values.
  const present = inputs.length ? [] : leaves.flatMap((leaf) => (leaf.kind === 'known' ? leaf.present : []));
  const merged = mergedCode(builder, union, inner, [KNOWN_PREFIX, ...present]);
  if (!mayAllBeKnown) return merged;
  // A call whose values are all known keeps its keys.
  const tests = distinct(inner.passed).map((variable) => `${variable} != null`);
  return `${tests.join(' || ')} ? ${merged} : ${ownKeys(asBefore(union))}`;
}

/** The variable in which a call passes the members under their keys. */
function passedMap(builder: EditBuilder, members: Input, keys: Keys): string {
  const { origin } = members;
  const start = keys.prefix && ` that start with ${keys.prefix}-`;
  const description = `The ${members.code.includes('keys(') ? 'keys' : 'values'} of ${origin.declaration.name}${origin.steps} under known keys${start}, for a call where they are not known until apply.`;
  const inCall: Keys = { ...keys, passed: [], isPassed: false };
  // A module that only hands its input on hands on the null too.
  const write = (value: Members): string =>
    value.kind === 'input' ? passedMap(builder, value, inCall) : partCode(builder, value, inCall);
  const calls = members.calls.map(({ call, value }) => ({ call, value: () => write(value) }));
  return addCompanion(builder, origin, { name: `${nameOf(origin)}_by_key`, type: 'map(string)', description }, calls);
}

function loopCode({ head, keyName, value, condition, inner }: Loop, prefix: string): string {
  if (!inner) return `{ ${head} : ${after(prefix, keyName)} => ${value}${ifClause(condition)} }`;
  // Else `a/b` with `c` would have the key of `a` with `b/c`.
  const outerKey = inner.mayBothHoldSlash ? `urlencode(${keyName})` : keyName;
  const key = `"${prefix && `${prefix}-`}\${${outerKey}}/\${${inner.keyName}}"`;
  return `merge([\n${head} : {\n${inner.head} : ${key} => ${value}${ifClause(inner.condition)}\n}${ifClause(condition)}\n]...)`;
}

function partCode(builder: EditBuilder, members: Members, keys: Keys): string {
  const { prefix, knownPrefix } = keys;
  switch (members.kind) {
    case 'known':
      return ownKeys(members.code, knownPrefix);
    case 'one':
      return `{ ${keyText(prefix || members.name)} = ${members.code} }`;
    case 'loop':
      return loopCode(members, prefix);
    case 'union':
      return prefix ? mergedCode(builder, members, keys, []) : unionCode(builder, members, keys);
    case 'choice': {
      const [yes, no] = [members.whenTrue, members.whenFalse].map((each) => asOperand(partCode(builder, each, keys)));
      return `${members.condition} ? ${yes} : ${no}`;
    }
    case 'output': {
      const { origin, inner } = members;
      const map = addOutputBeside(builder, origin, `${nameOf(origin)}_by_key`, () => mapCode(builder, inner));
      return prefix ? `{ for key, value in ${map} : ${after(prefix, 'key')} => value }` : map;
    }
    case 'input': {
      const passed = passedMap(builder, members, keys);
      keys.passed.push(passed);
      return keys.isPassed ? passed : `${passed} != null ? ${passed} : ${ownKeys(members.code, knownPrefix)}`;
    }
  }
}

export const mapCode = (builder: EditBuilder, members: Members): string =>
  partCode(builder, members, { prefix: '', knownPrefix: '', passed: [], isPassed: false });
