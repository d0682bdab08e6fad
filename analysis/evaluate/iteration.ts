import type { For } from '../../parser/index.js';
import { costOf, spend, TOO_LARGE, withinBudget } from './budget.js';
import { anyOf, membersOf, objectOf, type Members } from './collections.js';
import { breadthOf, list, sampled } from './containers.js';
import { coarsely, derivedFrom, failure, hiddenAmong } from './doubts.js';
import { bind, passesLeft, type Environment, type Evaluate } from './environment.js';
import { fits, judged } from './fitting.js';
import { stringOf, truthOf } from './plain.js';
import { concatenate } from './templates.js';
import { DYNAMIC, mayBeRefused, STRING, typed } from './typing.js';
import { constant, isDoubt, OPAQUE, type Value } from './value.js';

interface Pass {
  readonly kept: Value;
  readonly key: Value;
  readonly value: Value;
}

const KEPT = constant(true);
const NO_KEY = constant('');

function group(passes: readonly Pass[]): [Value, Value][] {
  const groups = new Map<string | Value, [Value, Value[]]>();
  for (const { key, value } of passes) {
    const entry = groups.get(stringOf(key) ?? key) ?? [key, []];
    entry[1].push(value);
    groups.set(stringOf(key) ?? key, entry);
  }
  return [...groups.values()].map(([key, values]) => [key, list(values, 'tuple')]);
}

/** The result of a loop whose every pass is surely kept, under a constant key. */
function gather(shape: For['shape'], passes: readonly Pass[]): Value {
  const values = passes.map(({ value }) => value);
  if (shape === 'text') return concatenate(values);
  if (shape === 'tuple') return list(values, 'tuple');
  if (shape === 'grouped') return objectOf(group(passes));
  const object = objectOf(passes.map(({ key, value }) => [key, value]));
  return object.kind === 'mapping' && object.fields.size < passes.length ? failure('duplicate-key') : object;
}

const COST_OF_PASS = 3;

/** What a loop or a repeated block goes through, with its passes paid for. Above `most`, a sample stands for all. */
export function membersToVisit(collection: Value, environment: Environment, most = passesLeft(environment)): Members {
  const breadth = breadthOf(collection);
  const cost = breadth > most ? breadth + costOf([collection]) : breadth * COST_OF_PASS;
  const isPaid = spend(environment.surroundings.meter, cost);
  return isPaid ? membersOf(collection, most) : { kind: 'blocked', doubt: TOO_LARGE };
}

const hasFittingTypes = ({ kept, key }: Pass): boolean => fits(kept, 'bool') === true && fits(key, 'text') === true;

const ITERATION = { demand: 'iterable', type: DYNAMIC, fault: 'not-a-collection' } as const;

/** Terraform keeps no type for a loop that it cannot finish. */
const inDoubt = ({ shape }: For, result: Value): Value => typed(result, shape === 'text' ? STRING : DYNAMIC);

export function evaluateFor(evaluate: Evaluate, loop: For, outer: Environment): Value {
  const collection = evaluate(loop.collection, outer);
  if (collection.kind === 'fresh') return coarsely(collection);
  const members = membersToVisit(collection, outer);
  if (members.kind === 'blocked') return inDoubt(loop, judged(members.doubt, [collection], ITERATION));
  const isListed = members.kind === 'listed';
  const entries = isListed ? members.entries : [[members.decider ?? OPAQUE, members.sample] as const];
  const repeated = { ...outer, repeats: outer.repeats * Math.max(entries.length, 1) };
  const passes: Pass[] = [];
  for (const [key, value] of entries) {
    const environment = bind(bind(repeated, loop.keyName, key), loop.valueName, value);
    const kept = loop.condition ? evaluate(loop.condition, environment) : KEPT;
    if (truthOf(kept) === false) continue;
    passes.push({
      kept,
      key: loop.key ? evaluate(loop.key, environment) : NO_KEY,
      value: evaluate(loop.value, environment),
    });
  }
  const surelyRuns = isListed || members.nonEmpty;
  const decider = isListed ? undefined : members.decider;

  // A filter or a key that is not known hides which members there are.
  const shapers = passes.flatMap(({ kept, key }) => [kept, key]).filter(({ kind }) => kind !== 'constant');
  const shape = derivedFrom(shapers);
  if (isDoubt(shape))
    return surelyRuns
      ? inDoubt(loop, passes.every(hasFittingTypes) ? shape : mayBeRefused(shape))
      : derivedFrom([sampled(shape, false, decider)]);
  if (!passes.length || (isListed && !shapers.length)) return gather(loop.shape, passes);
  const values = passes.map(({ value }) => value);
  const sample = withinBudget(outer.surroundings.meter, values, () => anyOf(values));
  const nonEmpty = surelyRuns && passes.some(({ kept }) => truthOf(kept));
  const member = loop.shape === 'grouped' ? sampled(sample, true) : sample;
  const result = sampled(member, nonEmpty, decider ?? hiddenAmong(shapers));
  return loop.shape === 'text' ? derivedFrom([result]) : result;
}
