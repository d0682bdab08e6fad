import { stepKey, textOf, type Expression, type Range } from '../../../parser/index.js';
import { asOperand, quote, referencesIn, slug } from '../../editing/index.js';
import { SECURITY_GROUP_RULES as RULES } from '../../knowledge/index.js';
import { unfit } from '../unfit.js';
import { elementsOf, type Entry } from './entries.js';
import { asGroupId } from './group-ids.js';
import { fieldOf, isField, type Field, type Item } from './items.js';
import type { Loop } from './loops.js';
import { mayBeNull } from './place.js';

/** Where one rule's traffic comes from or goes to. */
interface Source {
  readonly field: Field;
  /** For the rule's name. */
  readonly word: string;
  readonly loops: readonly Loop[];
  readonly element?: Range;
}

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

const fieldsOf = (items: readonly Item[], names: readonly string[]): Field[] =>
  names.flatMap((name) => fieldOf(items, name) ?? []);

/** All protocols cannot have ports. */
function protocolAndPorts(items: readonly Item[]): Field[] {
  const protocol = fieldOf(items, RULES.protocol) ?? unfit(`a rule has no \`${RULES.protocol}\``);
  const ports = fieldsOf(items, RULES.ports);
  const named = { ...protocol, name: RULES.modern.protocol };
  const [all] = RULES.allProtocols;
  const spellings = RULES.allProtocols.map(quote);
  if (protocol.code === all || spellings.includes(protocol.code.toLowerCase())) return [{ ...named, code: quote(all) }];
  if (protocol.expression?.kind === 'literal') return [...ports, named];
  const isAll = `contains([${spellings.join(', ')}], tostring(${protocol.code}))`;
  return [
    ...ports.map((port) => ({ ...port, code: `${isAll} ? null : ${asOperand(port.code)}` })),
    { ...named, code: `${isAll} ? ${quote(all)} : ${asOperand(protocol.code)}` },
  ];
}

/** The arguments that all the rules of an entry have. */
function sharedFields({ items, inline }: Entry, isLegacy: boolean): Field[] {
  const description = fieldsOf(items, [RULES.description]);
  if (!isLegacy) return [...description, ...protocolAndPorts(items)];
  const direction = { name: RULES.legacy.direction, code: quote(inline) };
  return [direction, ...description, ...fieldsOf(items, [...RULES.ports, RULES.protocol])];
}

function listedSources({ items, place }: Entry, isLegacy: boolean): Source[] {
  return RULES.sources.flatMap(({ list, modern, legacy }) => {
    const written = fieldOf(items, list);
    if (!written?.expression) return [];
    return elementsOf(place, list, written.expression).map(({ field: element, loops, range }, i) => {
      const field = list === RULES.groups.list ? asGroupId(place, element) : element;
      const name = isLegacy ? legacy : modern;
      const code = name === list ? `[${field.code}]` : field.code;
      const comment = field.comment ?? (i ? undefined : written.comment);
      return {
        field: { ...field, name, code, comment },
        word: wordFor(field.expression) || list,
        loops,
        element: range,
      };
    });
  });
}

function selfAsSource({ items, place }: Entry, ownId: string, isLegacy: boolean): Source[] {
  const self = fieldOf(items, RULES.self);
  if (!self?.expression || /^"?false"?$/.test(self.code)) return [];
  const condition = mayBeNull(place, self.expression) ? `${asOperand(self.code)} == true` : self.code;
  const isAlways = /^"?true"?$/.test(self.code);
  const loops: Loop[] = isAlways ? [] : [{ name: RULES.self, form: 'condition', collection: condition }];
  const field = isLegacy ? { name: RULES.self, code: 'true' } : { name: RULES.modern.self, code: ownId };
  return [{ field: { ...field, comment: self.comment }, word: RULES.self, loops }];
}

/** One rule for each source of an inline rule. `ownId` is the group's own id. */
export function splitRule(entry: Entry, ownId: string, isLegacy: boolean): Entry[] {
  const shared = sharedFields(entry, isLegacy);
  const port = fieldOf(shared, RULES.ports[0])?.expression;
  const sources = [...listedSources(entry, isLegacy), ...selfAsSource(entry, ownId, isLegacy)];
  return sources.map(({ field, word, loops, element }) => {
    const name = `${entry.inline === RULES.inbound ? 'from' : 'to'}_${word}`;
    const hints = port?.kind === 'literal' ? [name, `${name}_${slug(String(port.value))}`] : [name];
    return { ...entry, items: [...shared, field], loops: [...entry.loops, ...loops], hints, element };
  });
}

/** The same protocol, ports and source twice is one rule to AWS. */
export function withoutDuplicates(rules: readonly Entry[]): Entry[] {
  const identity = ({ inline, items, loops }: Entry): string =>
    JSON.stringify([
      inline,
      loops,
      items
        .map((item) => (item.name === RULES.description || !isField(item) ? '' : `${item.name}=${item.code}`))
        .filter(Boolean),
    ]);
  const seen = new Set<string>();
  return rules.filter((rule) => !seen.has(identity(rule)) && seen.add(identity(rule)));
}
