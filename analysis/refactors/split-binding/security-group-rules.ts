import { stepKey, textOf, type Expression, type Range } from '../../../parser/index.js';
import { asOperand, referencesIn, slug } from '../../editing/index.js';
import { unfit } from '../proposal.js';
import { isField, type Field } from './binding.js';
import { fieldOf } from './conversions.js';
import { elementsOf, type Entry } from './entries.js';
import { mayBeNull, type Loop } from './loops.js';

/** Each inline list, with the argument that takes one of its elements now and before provider 4.56. */
const SOURCES = [
  ['cidr_blocks', 'cidr_ipv4', 'cidr_blocks'],
  ['ipv6_cidr_blocks', 'cidr_ipv6', 'ipv6_cidr_blocks'],
  ['prefix_list_ids', 'prefix_list_id', 'prefix_list_ids'],
  ['security_groups', 'referenced_security_group_id', 'source_security_group_id'],
] as const;

/** A word for what an expression is about: the name of what it refers to, or the end of its text. */
export function wordFor(expression: Expression | undefined, ownName = ''): string {
  const text = textOf(expression);
  if (text !== undefined)
    return /^(0\.0\.0\.0|::)\/0$/.test(text)
      ? `anywhere${text.startsWith(':') ? '_ipv6' : ''}`
      : slug(/^[\da-f.:]+\/\d+$/.test(text) ? text : (text.split('/').findLast(Boolean) ?? ''));
  const names = (expression ? referencesIn(expression) : []).map(({ root, steps }) => {
    const name = stepKey(steps[root === 'data' || stepKey(steps[0]) === 'value' ? 1 : 0]);
    return name === ownName && root.includes('_') ? root.split('_').at(-1) : name;
  });
  return slug(
    String(names.find((name) => typeof name === 'string' && name !== 'key' && name !== 'index') ?? ''),
  ).replace(/_(ids?|arns?)$/, '');
}

/** All protocols cannot have ports. */
function protocolAndPorts({ items }: Entry): Field[] {
  const protocol = fieldOf(items, 'protocol') ?? unfit('a rule has no `protocol`');
  const ports = ['from_port', 'to_port'].flatMap((name) => fieldOf(items, name) ?? []);
  const named = { ...protocol, name: 'ip_protocol' };
  if (/^("-1"|-1|"all")$/i.test(protocol.code)) return [{ ...named, code: '"-1"' }];
  if (protocol.expression?.kind === 'literal') return [...ports, named];
  const isAll = `contains(["-1", "all"], tostring(${protocol.code}))`;
  return [
    ...ports.map((port) => ({ ...port, code: `${isAll} ? null : ${asOperand(port.code)}` })),
    { ...named, code: `${isAll} ? "-1" : ${asOperand(protocol.code)}` },
  ];
}

/** One rule for each source of an inline rule. `ownId` is the group's own id. */
export function splitRule(entry: Entry, ownId: string, isLegacy: boolean): Entry[] {
  const { items, place, inline } = entry;
  const shared = isLegacy
    ? [
        { name: 'type', code: `"${inline}"` },
        ...['description', 'from_port', 'to_port', 'protocol'].flatMap((name) => fieldOf(items, name) ?? []),
      ]
    : [...items.filter(isField).filter(({ name }) => name === 'description'), ...protocolAndPorts(entry)];
  const port = fieldOf(shared, 'from_port')?.expression;
  const rule = (source: Field, word: string, loops: readonly Loop[], element?: Range): Entry => {
    const name = `${inline === 'ingress' ? 'from' : 'to'}_${word}`;
    const hints = port?.kind === 'literal' ? [name, `${name}_${slug(String(port.value))}`] : [name];
    return { ...entry, items: [...shared, source], loops: [...entry.loops, ...loops], hints, element };
  };

  const rules = SOURCES.flatMap(([list, modern, legacy]) => {
    const written = fieldOf(items, list);
    return (written?.expression ? elementsOf(place, list, written.expression) : []).map(
      ({ field, loops, range }, i) => {
        const code = isLegacy && legacy === list ? `[${field.code}]` : field.code;
        return rule(
          {
            ...field,
            name: isLegacy ? legacy : modern,
            code,
            comment: field.comment ?? (i ? undefined : written?.comment),
          },
          wordFor(field.expression) || list,
          loops,
          range,
        );
      },
    );
  });
  const self = fieldOf(items, 'self');
  if (!self?.expression || /^"?false"?$/.test(self.code)) return rules;
  const condition = mayBeNull(place, self.expression) ? `${asOperand(self.code)} == true` : self.code;
  const loops: Loop[] = /^"?true"?$/.test(self.code)
    ? []
    : [{ name: 'self', form: 'condition', collection: condition }];
  const source = isLegacy ? { name: 'self', code: 'true' } : { name: 'referenced_security_group_id', code: ownId };
  return [...rules, rule({ ...source, comment: self.comment }, 'self', loops)];
}

/** The same protocol, ports and source twice is one rule to AWS. */
export function withoutDuplicates(rules: readonly Entry[]): Entry[] {
  const identity = ({ inline, items, loops }: Entry): string =>
    JSON.stringify([
      inline,
      loops,
      items
        .map((item) => (item.name === 'description' || !('code' in item) ? '' : `${item.name}=${item.code}`))
        .filter(Boolean),
    ]);
  const seen = new Set<string>();
  return rules.filter((rule) => !seen.has(identity(rule)) && seen.add(identity(rule)));
}
