// Picking a member, and going through a collection.
import { convertedMember } from './conversions.js';
import { inAnyForm } from './forms.js';
import { readBack } from './read-back.js';
import { inside, textOf, type Reduce } from './reducer.js';
import { call, constant, item, keysOf, mapFields, PLACE_OF, TRUE, type Loop, type Step, type Term } from './term.js';

const pick = (source: Term, step: Step): Term => ({ kind: 'member', source, step });

const isRange = (term: Term): boolean => term.kind === 'call' && term.name === 'range' && term.args.length === 1;

/** The last argument of a `merge` that has the key, if none after it may have it too. */
function mergedMember(args: readonly Term[], name: string, reduce: Reduce): Term | undefined {
  for (const argument of args.toReversed().map(reduce)) {
    if (argument.kind !== 'object') return undefined;
    if (argument.fields.has(name)) return argument.fields.get(name);
  }
  return undefined;
}

/** `{ a = x }[key].name` is `{ a = x.name }[key]`. */
function pickedInEach(source: Term, step: Step): Term | undefined {
  if (source.kind !== 'member') return undefined;
  const collection = source.source;
  if (collection.kind === 'object')
    return { ...source, source: mapFields(collection.fields, (field) => pick(field, step)) };
  if (collection.kind !== 'tuple') return undefined;
  return { ...source, source: { kind: 'tuple', items: collection.items.map((each) => pick(each, step)) } };
}

function knownMember(source: Term, step: Step, reduce: Reduce): Term | undefined {
  const name = textOf(step.key);
  const failure: Term = { kind: 'failure', isCaught: step.isCaught };
  if (source.kind === 'keyed') return { kind: 'provided', keys: source.keys, step, value: source.at(step.key) };
  if (source.kind === 'converted') return convertedMember(source, name, pick(source.value, step));
  if (name === undefined) return undefined;
  if (source.kind === 'object') return source.fields.get(name) ?? failure;
  if (source.kind === 'tuple') return source.items[Number(name)] ?? failure;
  return source.kind === 'call' && source.name === 'merge' ? mergedMember(source.args, name, reduce) : undefined;
}

export function reduceMember(written: Term, { key, isCaught }: Step, reduce: Reduce): Term {
  const [source, step] = [inAnyForm(written, reduce), { key: reduce(key), isCaught }];
  const stuck = pick(source, step);
  const found =
    inside(source, (each) => pick(each, step)) ?? knownMember(source, step, reduce) ?? readBack(stuck, reduce);
  return found ? reduce(found) : (pickedInEach(source, step) ?? stuck);
}

export function reduceKeys(written: Term, reduce: Reduce): Term {
  const source = inAnyForm(written, reduce);
  if (source.kind === 'keyed') return reduce(source.keys);
  if (source.kind === 'tuple') return call('range', constant(source.items.length));
  if (source.kind === 'object') return call('keys', ...[...source.fields.keys()].sort().map(constant));
  return isRange(source) ? source : (inside(source, keysOf) ?? keysOf(source));
}

export function reduceItem(written: Term, key: Term, reduce: Reduce): Term {
  if (key.kind === 'call' && key.name === PLACE_OF && key.args[0]) return reduce(key.args[0]);
  const source = inAnyForm(written, reduce);
  if (source.kind === 'keyed') return reduce(source.at(key));
  // An empty list has no member to differ from its key.
  const isEmpty = source.kind === 'tuple' && !source.items.length;
  if (isEmpty || isRange(source) || (source.kind === 'call' && source.name === 'toset')) return reduce(key);
  return inside(source, (each) => item(each, key)) ?? reduceMember(source, { key, isCaught: false }, reduce);
}

function keysInOrder(source: Term): Term[] | undefined {
  if (source.kind === 'tuple') return source.items.map((_, i) => constant(i));
  return source.kind === 'object' ? [...source.fields.keys()].sort().map(constant) : undefined;
}

/** Of a test that only tells constants apart, as `name != "a" && name != "b"` does for one name. */
function outcomeOf(test: Term): boolean | undefined {
  if (test.kind !== 'call') return undefined;
  const [a, b] = test.args;
  if (test.name === '!=') return a?.kind === 'constant' && b?.kind === 'constant' ? a.value !== b.value : undefined;
  const parts = /^&&(,&&)*$/.test(test.name) ? test.args.map(outcomeOf) : [undefined];
  return parts.includes(undefined) ? undefined : parts.every(Boolean);
}

/** What is left of an object after a loop that only leaves out some of its names. */
function keptFields({ shape, pass }: Loop, source: Term): Term | undefined {
  if (shape !== 'object' || source.kind !== 'object') return undefined;
  const fields = new Map<string, Term>();
  for (const name of source.fields.keys()) {
    const { condition, value } = pass(constant(name));
    const isKept = outcomeOf(condition);
    if (isKept === undefined) return undefined;
    if (isKept) fields.set(name, value);
  }
  return { kind: 'object', fields };
}

/** A loop that keeps every member under its key becomes `keyed`, and one that lists known members a tuple. */
export function reduceLoop(loop: Loop, reduce: Reduce): Term {
  const source = inAnyForm(loop.source, reduce);
  if (source.kind !== 'choice' || loop.shape === 'tuple') {
    const within = inside(source, (each) => ({ ...loop, source: each }));
    if (within) return within;
  }
  const probe: Term = { kind: 'symbol', name: '' };
  const pass = loop.pass(probe);
  if (pass.condition !== TRUE) return (pass.key === probe && keptFields(loop, source)) || { ...loop, source };
  const at = (key: Term): Term => loop.pass(key).value;
  if (loop.shape === 'object' && pass.key === probe) return { kind: 'keyed', form: 'map', keys: keysOf(source), at };
  if (loop.shape !== 'tuple') return { ...loop, source };
  const keys = keysInOrder(source);
  if (keys) return { kind: 'tuple', items: keys.map(at) };
  const isList = isRange(source) || (source.kind === 'keyed' && source.form === 'list');
  return isList ? { kind: 'keyed', form: 'list', keys: keysOf(source), at } : { ...loop, source };
}
