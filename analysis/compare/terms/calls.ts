// The few functions that only pass a member on. Any other is equal to another just where their arguments are.
import { joinPath } from '../../../parser/index.js';
import { isSet, UNIFIED } from './conversions.js';
import { OR_DEFAULT } from './definitions.js';
import { inAnyForm, takesEitherForm } from './forms.js';
import { inside, textOf, type Reduce } from './reducer.js';
import { call, constant, FROM_FOLDER, item, member, NULL, TEMPLATE, TRUE, type Term } from './term.js';
import { unified } from './unification.js';

type Call = Extract<Term, { kind: 'call' }>;

/** `first` is reduced. Undefined where the call stays as it is. */
type Rule = (first: Term, others: readonly Term[], reduce: Reduce) => Term | undefined;

function lookUp(first: Term, [key, fallback]: readonly Term[], reduce: Reduce): Term | undefined {
  const name = key && textOf(reduce(key));
  if (name === undefined) return undefined;
  if (first.kind === 'object') return first.fields.get(name) ?? fallback;
  if (first.kind === 'call' && first.name === 'merge') {
    const found = reduce(member(first, name));
    return found.kind === 'member' && found.source === first ? undefined : found;
  }
  return undefined;
}

/** A splat takes a list as it is, and wraps anything else in one. */
function asList(first: Term): Term | undefined {
  if (first.kind === 'tuple' || (first.kind === 'keyed' && first.form === 'list')) return first;
  return first.kind === 'object' || first.kind === 'instance' ? { kind: 'tuple', items: [first] } : undefined;
}

function valuesOf(source: Term): Term | undefined {
  if (source.kind !== 'object' && source.kind !== 'keyed') return undefined;
  return { kind: 'loop', shape: 'tuple', source, pass: (key) => ({ key, value: item(source, key), condition: TRUE }) };
}

/** `element` wraps around, so it equals an index only for a key that the list surely has. */
function element(first: Term, [index]: readonly Term[], reduce: Reduce): Term | undefined {
  const key = index && reduce(index);
  if (first.kind !== 'keyed' || key?.kind !== 'symbol' || !key.among) return undefined;
  return { kind: 'provided', keys: first.keys, step: { key, isCaught: true }, value: first.at(key) };
}

function onlyMember(first: Term, _: readonly Term[], reduce: Reduce): Term | undefined {
  const list = first.kind === 'call' && first.name === 'toset' && first.args[0] ? reduce(first.args[0]) : first;
  return list.kind === 'tuple' && list.items.length < 2 ? (list.items[0] ?? NULL) : undefined;
}

function orDefault(first: Term, [fallback]: readonly Term[]): Term | undefined {
  if (first.kind === 'constant' && first.value === null) return fallback;
  const isSurelySet = first.kind === 'constant' || first.kind === 'tuple' || first.kind === 'object';
  return isSurelySet ? first : undefined;
}

function fromFolder(first: Term, [folder]: readonly Term[], reduce: Reduce): Term | undefined {
  const path = flattened(first, reduce);
  const [start, ...rest] = isTemplate(path) ? path.args : [path];
  const [base, lead] = [folder && textOf(folder), start && textOf(start)];
  if (base === undefined || lead === undefined) return undefined;
  // The last character stands for the rest, so that a slash before it stays.
  const joined = rest.length ? joinPath(base, `${lead}*`).slice(0, -1) : joinPath(base, lead);
  const whole = /^[/~]/.test(lead) ? lead : joined;
  return call(TEMPLATE, constant(whole), ...rest);
}

/** `tostring(x)` is `x` as a variable of that type takes it. */
function toPrimitiveRule(type: string): [string, Rule] {
  return [`to${type}`, (value) => ({ kind: 'converted', type: constant(type), value })];
}

const RULES: ReadonlyMap<string, Rule> = new Map<string, Rule>([
  ['lookup', lookUp],
  ['[*]', asList],
  ['values', valuesOf],
  ['element', element],
  [FROM_FOLDER, fromFolder],
  [OR_DEFAULT, orDefault],
  [UNIFIED, unified],
  ['one', onlyMember],
  ...['string', 'number', 'bool'].map(toPrimitiveRule),
  ['toset', (first) => (isSet(first) ? first : undefined)],
  ['sensitive', (value) => ({ kind: 'sensitive', value })],
]);

/** Templates inside it are opened, and neighbouring constants joined. */
function templateParts({ args }: Call, reduce: Reduce): Term[] {
  const parts: Term[] = [];
  for (const part of args.map(reduce).flatMap((each) => (isTemplate(each) || isAsText(each) ? each.args : each))) {
    const [previous, text] = [parts.at(-1), textOf(part)];
    const before = previous && textOf(previous);
    if (before !== undefined && text !== undefined) parts[parts.length - 1] = constant(before + text);
    else if (text !== '') parts.push(text === undefined ? part : constant(text));
  }
  return parts;
}

const isAsText = (term: Term): term is Call => term.kind === 'call' && term.name === 'as string';
const isTemplate = (term: Term): term is Call => term.kind === 'call' && term.name === TEMPLATE;

/** A template in its simplest form. Any other term stays as it is. */
export function flattened(term: Term, reduce: Reduce): Term {
  if (!isTemplate(term)) return term;
  const parts = templateParts(term, (part) => flattened(reduce(part), reduce));
  const [only = constant(''), another] = parts;
  return only.kind === 'constant' && !another ? only : call(TEMPLATE, ...parts);
}

export function reduceCall(term: Call, reduce: Reduce): Term {
  const { name, args } = term;
  const [rule, [written, ...others]] = [RULES.get(name), args];
  // A variable's type leaves a null as it is, so the function that stands in for it does too.
  const converted = written && /^as (string|number|bool)$/.test(name) ? reduce(written) : undefined;
  if (converted?.kind === 'constant' && converted.value === null) return converted;
  if (!rule || !written) return term;
  const first = takesEitherForm(name) ? inAnyForm(written, reduce) : reduce(written);
  const result = inside(first, (each) => call(name, each, ...others)) ?? rule(first, others, reduce);
  return result ? reduce(result) : term;
}
