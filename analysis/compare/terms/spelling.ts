// An expression as text, so that two names can be compared, and taken apart, where the variables have no values.
import { derivedOf, remembered, type Expression } from '../../../parser/index.js';
import type { Instance as Listed, ModuleInstance, Run } from '../../predict/index.js';
import { anyKeyAmong, anyMemberOf, traced } from './any-member.js';
import { anyInstance, calledFrame, inInstance, repetitionOf, rootFrame, termOf } from './build.js';
import { createBudget, createReducer, GaveUp, within, type Budget } from './reduce.js';
import { textOf, type Reduce } from './reducer.js';
import { constant, idOf, keysDownTo, keysOf, TEMPLATE, type Frame, type Instance, type Term } from './term.js';

/** A part that is not constant is a number between these. Equal parts have equal numbers. */
const [OPEN, CLOSE] = ['\uE000', '\uE001'];
const FUEL = 500;
const LONGEST_TEXT = 20_000;

export interface Speller {
  readonly root: Frame;
  readonly budget: Budget;
  readonly reduce: Reduce;
  readonly frames: Map<ModuleInstance, Frame>;
  readonly texts: Map<Term, string>;
  readonly marks: Map<string, string>;
  /** What was too much to follow once. A module that is called a hundred times is not asked about again. */
  readonly tooHard: Set<object>;
  readonly isOutliner?: boolean;
}

export function createSpeller(run: Run): Speller {
  const budget = createBudget();
  const root = rootFrame({ run, handedIn: new Map() });
  return {
    root,
    budget,
    reduce: createReducer(budget),
    frames: new Map(),
    texts: new Map(),
    marks: new Map(),
    tooHard: new Set(),
  };
}

/** It tells only the kind of each part that is not constant, which is far cheaper. Equal spellings have equal outlines. */
export function createOutliner(run: Run): Speller {
  return { ...derivedOf(run, createSpeller), texts: new Map(), marks: new Map(), tooHard: new Set(), isOutliner: true };
}

function mark(speller: Speller, label: string, parts: readonly (Term | undefined)[] = []): string {
  const { marks } = speller;
  const meaning = speller.isOutliner
    ? label
    : JSON.stringify([label, ...parts.map((part) => part && spell(speller, part))]);
  return remembered(marks, meaning, () => `${OPEN}${marks.size}${CLOSE}`);
}

function spellCall(speller: Speller, name: string, args: readonly Term[]): string {
  if (name !== TEMPLATE && name !== 'format') return mark(speller, `${name}()`, args);
  const parts = args.map((each) => spell(speller, each));
  if (name === TEMPLATE) return parts.join('');
  const [format = '', ...values] = parts;
  const pieces = format.split('%s');
  const isPlain = pieces.length === values.length + 1 && !pieces.some((piece) => piece.includes('%'));
  return isPlain ? pieces.map((piece, i) => piece + (values[i] ?? '')).join('') : mark(speller, `${name}()`, args);
}

function spellReduced(speller: Speller, term: Term): string {
  const { kind } = term;
  switch (kind) {
    case 'constant':
      return textOf(term) ?? mark(speller, 'null');
    case 'sensitive':
    case 'provided':
    case 'converted':
      return spell(speller, term.value);
    case 'call':
      return spellCall(speller, term.name, term.args);
    case 'symbol':
      return term.among ? mark(speller, 'key', [term.among]) : mark(speller, `symbol ${term.name}`);
    case 'tuple':
      return mark(speller, kind, term.items);
    case 'object':
      return mark(speller, JSON.stringify([...term.fields.keys()]), [...term.fields.values()]);
    case 'member':
      return mark(speller, kind, [term.source, term.step.key]);
    case 'item':
      return mark(speller, 'member', [term.source, term.key]);
    case 'keys':
      return mark(speller, kind, [term.source]);
    case 'keyed':
      return mark(speller, term.form, [term.keys, term.at(anyKeyAmong(term.keys))]);
    case 'choice':
      return mark(speller, kind, [term.test, term.whenTrue, term.whenFalse]);
    case 'loop': {
      const { key, value, condition } = term.pass(anyKeyAmong(keysOf(term.source)));
      return mark(speller, `for ${term.shape}`, [term.source, key, value, condition]);
    }
    case 'instance':
      return mark(speller, `instance ${idOf(term)}`, [...keysDownTo(term.frame), term.key]);
    case 'named':
    case 'failure':
      // It equals nothing else.
      return mark(speller, `${kind} ${speller.marks.size}`);
  }
}

function spell(speller: Speller, written: Term): string {
  const term = traced(written, speller.reduce);
  const text = remembered(speller.texts, term, () => within(speller.budget, () => spellReduced(speller, term)));
  if (text.length > LONGEST_TEXT) throw new GaveUp();
  return text;
}

function instanceTerm(speller: Speller, { module, declaration, key }: Listed): Instance {
  const { call } = module;
  const frameOfCall = (): Frame => (call && calledFrame(instanceTerm(speller, call))) ?? speller.root;
  const frame = remembered(speller.frames, module, frameOfCall);
  if (key === undefined) return anyInstance(frame, declaration);
  return { kind: 'instance', frame, declaration, key: constant(key) };
}

function withFuel<T>({ budget, tooHard }: Speller, subject: object, work: () => T[]): T[] {
  if (tooHard.has(subject)) return [];
  budget.fuel = FUEL;
  budget.depth = 0;
  try {
    return work();
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    tooHard.add(subject);
    return [];
  }
}

/** An expression of one instance, or each member if it is a list. None where it cannot be followed. */
export function spellingsOf(speller: Speller, instance: Listed, expression: Expression): string[] {
  return withFuel(speller, expression, () => {
    const term = speller.reduce(termOf(expression, inInstance(instanceTerm(speller, instance))));
    return (term.kind === 'tuple' ? term.items : [term]).map((each) => spell(speller, each));
  });
}

/** The same for two declarations that surely have the same instance keys. */
export function spellingOfKeys(speller: Speller, instance: Listed): string | undefined {
  return withFuel(speller, instance.declaration, () => {
    const source = repetitionOf(instanceTerm(speller, instance).frame, instance.declaration);
    return source ? [spell(speller, keysOf(source))] : [];
  })[0];
}

/** Whether a spelling changes from one instance to the next, where those are not listed. */
export function variesByKey(speller: Speller, instance: Listed, expression: Expression): boolean {
  const [one, other] = ['one', 'other'].map((key) => spellingsOf(speller, { ...instance, key }, expression).join());
  return one !== other;
}

/** Whether its `for_each` may leave out some members of the collection that it comes from. */
export function hasFilteredKeys(speller: Speller, instance: Listed): boolean {
  const [isFiltered = true] = withFuel(speller, instance.declaration, () => {
    const source = repetitionOf(instanceTerm(speller, instance).frame, instance.declaration);
    return [!!source && !!anyMemberOf(source, speller.reduce)?.isFiltered];
  });
  return isFiltered;
}
