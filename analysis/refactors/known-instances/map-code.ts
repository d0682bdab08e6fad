// The members as a map whose keys are known during plan.
import { parseExpression } from '../../../parser/index.js';
import { asOperand, keyText, type EditBuilder } from '../../editing/index.js';
import { addCompanion, addOutputBeside, nameOf } from './borders.js';
import { ifClause, type Members } from './member-kinds.js';

const asSet = (code: string): string => {
  const expression = parseExpression(code);
  return expression?.kind === 'call' && expression.name === 'toset' ? code : `toset(${code})`;
};
export const ownKeys = (code: string): string => `{ for value in ${asSet(code)} : value => value }`;
const after = (prefix: string, key: string): string => (prefix ? `"${prefix}-\${${key}}"` : key);

function wantedName(members: Members): string {
  if (members.kind === 'choice') return wantedName(members.whenTrue) || wantedName(members.whenFalse);
  if (members.kind === 'union') return members.parts.map(wantedName).find(Boolean) ?? '';
  if (members.kind === 'known') return '';
  return 'origin' in members ? nameOf(members.origin) : members.name;
}

/** Each part's keys start with a name of its own, so that `merge` loses none. Names hold no dash. */
function unionCode(builder: EditBuilder, parts: readonly Members[], prefix: string): string {
  const taken = new Set<string>();
  const fields: string[] = [];
  const maps: string[] = [];
  for (const part of parts) {
    const wanted = wantedName(part) || 'member';
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
    taken.add(name);
    const key = prefix ? `${prefix}-${name}` : name;
    if (part.kind === 'one') fields.push(`${keyText(key)} = ${part.code}`);
    else maps.push(mapCode(builder, part, key));
  }
  const object = fields.length > 1 ? `{\n${fields.join('\n')}\n}` : `{ ${fields.join()} }`;
  const all = fields.length ? [object, ...maps] : maps;
  return all.length > 1 ? `merge(\n${all.join(',\n')},\n)` : (all[0] ?? '{}');
}

/** The variable in which a call passes the members under their keys. */
function passedMap(builder: EditBuilder, members: Extract<Members, { kind: 'input' }>, prefix: string): string {
  const { origin } = members;
  const start = prefix && ` that start with ${prefix}-`;
  const description = `The ${members.code.includes('keys(') ? 'keys' : 'values'} of ${origin.declaration.name}${origin.steps} under known keys${start}, for a call where they are not known until apply.`;
  // A module that only hands its input on hands on the null too.
  const write = (value: Members): string =>
    value.kind === 'input' ? passedMap(builder, value, prefix) : mapCode(builder, value, prefix);
  const calls = members.calls.map(({ call, value }) => ({ call, value: () => write(value) }));
  return addCompanion(builder, origin, { name: `${nameOf(origin)}_by_key`, type: 'map(string)', description }, calls);
}

export function mapCode(builder: EditBuilder, members: Members, prefix = ''): string {
  switch (members.kind) {
    case 'known':
      return ownKeys(members.code);
    case 'one':
      return `{ ${keyText(prefix || members.name)} = ${members.code} }`;
    case 'loop': {
      const { head, keyName, value, condition, inner } = members;
      if (!inner) return `{ ${head} : ${after(prefix, keyName)} => ${value}${ifClause(condition)} }`;
      const key = `"${prefix && `${prefix}-`}\${${keyName}}/\${${inner.keyName}}"`;
      return `merge([\n${head} : {\n${inner.head} : ${key} => ${value}${ifClause(inner.condition)}\n}${ifClause(condition)}\n]...)`;
    }
    case 'union':
      return unionCode(builder, members.parts, prefix);
    case 'choice': {
      const [yes, no] = [members.whenTrue, members.whenFalse].map((each) => asOperand(mapCode(builder, each, prefix)));
      return `${members.condition} ? ${yes} : ${no}`;
    }
    case 'output': {
      const { origin, inner } = members;
      const map = addOutputBeside(builder, origin, `${nameOf(origin)}_by_key`, () => mapCode(builder, inner));
      return prefix ? `{ for key, value in ${map} : ${after(prefix, 'key')} => value }` : map;
    }
    case 'input': {
      const passed = passedMap(builder, members, prefix);
      return `${passed} != null ? ${passed} : ${ownKeys(members.code)}`;
    }
  }
}
