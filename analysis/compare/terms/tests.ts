// Takes a test apart into simpler ones, so that two ways of asking whether a value is there can be compared.
import { attributePathOf } from './read-back.js';
import { inside, textOf, type Reduce } from './reducer.js';
import { call, constant, keysOf, mapFields, NULL, TEMPLATE, TRUE, type Term } from './term.js';

type Call = Extract<Term, { kind: 'call' }>;

export interface Testing {
  readonly reduce: Reduce;
  /** Whether `ADDRESS.attribute` is taken to be neither null nor empty. */
  readonly isSet: (name: string) => boolean;
}

const FALSE = constant(false);
/** The name of a call that tells whether there is any of its argument's keys. No function has it. */
export const HAS_KEYS = '<has keys>';

const choice = (test: Term, whenTrue: Term, whenFalse: Term): Term => ({ kind: 'choice', test, whenTrue, whenFalse });
const not = (test: Term): Term => choice(test, FALSE, TRUE);

/** `one(x[*].id)`, `try(x[0].id, null)` and their like, as a choice by whether there is an instance. */
export function firstOrElse({ name, args }: Call, reduce: Reduce): Term | undefined {
  const [first, second, third] = args.map(reduce);
  const ofList = (list: Term | undefined, fallback: Term): Term | undefined =>
    list?.kind === 'keyed' ? choice(call(HAS_KEYS, list.keys), list.at(constant(0)), fallback) : undefined;
  if (name === 'one') return ofList(first, NULL);
  if (name === 'join' && first && textOf(first) === '') return ofList(second, constant(''));
  const [list, padding] = first?.kind === 'call' && first.name === 'concat' ? first.args.map(reduce) : [];
  if (name === 'element' && second && textOf(second) === '0' && padding?.kind === 'tuple' && padding.items[0])
    return ofList(list, padding.items[0]);
  const isFirstInstance = first?.kind === 'provided' && textOf(first.step.key) === '0';
  if (name === 'try' && isFirstInstance && second && !third)
    return choice(call(HAS_KEYS, first.keys), first.value, second);
  return undefined;
}

/** The fields of the `{ a = x }` in `{ a = x }[key]`. */
function writtenMapOf(term: Term, reduce: Reduce): ReadonlyMap<string, Term> | undefined {
  const source = term.kind === 'member' ? reduce(term.source) : undefined;
  return source?.kind === 'object' ? source.fields : undefined;
}

/** Whether the value is there, as `ask` would tell. `absent` is what it is compared with. */
function presence(
  { reduce, isSet }: Testing,
  written: Term,
  absent: null | '',
  ask: (value: Term) => Term,
): Term | undefined {
  const value = reduce(written);
  if (value.kind === 'constant') return constant(value.value !== absent);
  if (value.kind === 'provided') return value.step.isCaught ? undefined : ask(value.value);
  const path = attributePathOf(value);
  if (path && isSet(`${path.instance.declaration.address}.${path.names.join('.')}`)) return TRUE;
  if (/^(tuple|object|keyed|loop|instance)$/.test(value.kind)) return absent === null ? TRUE : undefined;
  const map = writtenMapOf(value, reduce);
  const isThere = (field: Term): boolean => {
    const answer = presence({ reduce, isSet }, field, absent, ask);
    return answer?.kind === 'constant' && answer.value === true;
  };
  if (map && value.kind === 'member')
    return [...map.values()].every(isThere) ? TRUE : { ...value, source: mapFields(map, ask) };
  if (value.kind !== 'call') return inside(value, ask);
  if (value.name === TEMPLATE && value.args.some((part) => textOf(part))) return TRUE;
  if (/^(merge|\{\})$/.test(value.name) && absent === null) return TRUE;
  if (value.name === 'coalesce') return TRUE;
  const optional = firstOrElse(value, reduce);
  return optional && ask(optional);
}

function hasLength(testing: Testing, written: Term): Term | undefined {
  const value = testing.reduce(written);
  if (value.kind === 'keyed') return call(HAS_KEYS, keysOf(value));
  if (value.kind === 'tuple') return constant(value.items.length > 0);
  return presence(testing, value, '', (each) => call('>', call('length', each), constant(0)));
}

function comparison(testing: Testing, { name, args }: Call): Term | undefined {
  const [left, right] = args[0]?.kind === 'constant' && /^[=!]=$/.test(name) ? args.toReversed() : args;
  if (!left || right?.kind !== 'constant') return undefined;
  const [measured] = left.kind === 'call' && left.name === 'length' ? left.args : [];
  const form = `${name} ${String(right.value)}`;
  const isLong = call('>', left, constant(0));
  if (measured && form === '> 0') return hasLength(testing, measured);
  if (measured && /^(!= 0|>= 1)$/.test(form)) return isLong;
  if (measured && /^(== 0|< 1)$/.test(form)) return not(isLong);
  const flag = name === '==' && right.value === true ? testing.reduce(left) : undefined;
  if (flag?.kind === 'constant') return constant(flag.value === true);
  if (right.value !== null && right.value !== '') return undefined;
  if (name === '==') return not(call('!=', left, right));
  return name === '!=' ? presence(testing, left, right.value, (each) => call('!=', each, right)) : undefined;
}

const isTest = (term: Term | undefined): boolean => term?.kind === 'call' && /^(!=|>|&&(,&&)*)$/.test(term.name);

/** One step. Undefined for a term that is no test, or as simple as it gets. */
export function simplerTest(testing: Testing, term: Term): Term | undefined {
  if (term.kind !== 'call') return undefined;
  const [first, second, third] = term.args;
  if (!first) return undefined;
  if (term.name === '!') return not(first);
  if (term.name.startsWith('&&')) return term.args.reduceRight((rest, each) => choice(each, rest, FALSE));
  if (term.name.startsWith('||')) return term.args.reduceRight((rest, each) => choice(each, TRUE, rest));
  if (term.name !== 'coalesce') return third ? undefined : comparison(testing, term);
  if (!second || third) return undefined;
  const passed = testing.reduce(first);
  if (passed.kind === 'constant' && passed.value === null)
    return isTest(second) || (second.kind === 'call' && second.name === 'length') ? second : undefined;
  const isAnswer = (each: Term): boolean =>
    isTest(each) || (each.kind === 'constant' && typeof each.value === 'boolean');
  const answers = [...(writtenMapOf(passed, testing.reduce)?.values() ?? [passed])];
  const isNeverNull = answers.every((each) => isAnswer(testing.reduce(each)));
  // A switch that is passed is itself a condition of the caller, which would fail on a null.
  if (
    isTest(second) &&
    (isNeverNull || passed.kind === 'symbol' || (passed.kind === 'call' && passed.name !== 'coalesce'))
  )
    return passed;
  return inside(passed, (each) => call('coalesce', each, second));
}
