// Evaluates both revisions under one setting, to find a value that differs or an error that is new.
import { hasType, INSTANCE_KEY, type Declared, type GraphNode } from '../../parser/index.js';
import { doubtOf, isDoubt, isNull, NULL, type Doubt, type Value } from '../evaluate/index.js';
import { schemaOf } from '../knowledge/index.js';
import { addressOf, argumentsOf, repetitionsOf, valuesOf, type Instance, type Run } from '../predict/index.js';
import type { Difference, Setting } from './difference.js';
import { declaredAs } from './reach.js';

/** The arguments of each instance. A local value has one, and the instances themselves another. */
type Evaluation = ReadonlyMap<string, ReadonlyMap<string, Value>>;

const INSTANCES = '';

const KEYS = new RegExp(INSTANCE_KEY, 'g');

/** Tells the instances of one block apart, whatever its address is. */
const keysOf = (instance: Instance): string => `keys ${addressOf(instance).match(KEYS)?.join('') ?? ''}`;

function evaluationOf(run: Run, declared: Declared): Evaluation {
  const { kind, value } = declared.declaration;
  if (value)
    return new Map(valuesOf(run, declared, value.value).map((each, i) => [`${i}`, new Map([['value', each]])]));
  if (kind === 'variable' || kind === 'check') return new Map();
  const repetitions = repetitionsOf(run, declared);
  const instances = repetitions.flatMap((each) => each.instances);
  const evaluation = new Map(instances.map((instance) => [keysOf(instance), argumentsOf(instance)]));
  const doubt = repetitions.find((each) => each.doubt?.fails)?.doubt;
  return doubt ? evaluation.set(INSTANCES, new Map([[INSTANCES, doubt]])) : evaluation;
}

function failureIn(value: Value | undefined): Doubt | undefined {
  const doubt = value && doubtOf(value);
  return doubt?.fails ? doubt : undefined;
}

export function failsAnywhere(run: Run, declared: Declared): boolean {
  return [...evaluationOf(run, declared).values()].some((values) => [...values.values()].some(failureIn));
}

/** An argument that its provider or `required` asks for, and that is null in some instance. */
export function missingArgument(run: Run, declared: Declared, required: readonly string[]): string | undefined {
  const schema = schemaOf(run.given.runtime.schemas, declared);
  const values = [...evaluationOf(run, declared).values()].flatMap((each) => [...each]);
  return values.find(([name, value]) => isNull(value) && (required.includes(name) || schema?.get(name)?.required))?.[0];
}

/** Whether what is known of the two shows that they are not the same. */
export function surelyDiffer(before: Value, after: Value): boolean {
  // What a provider was going to make up is not nothing.
  if (before.kind === 'unknown' && isNull(after)) return true;
  const isShown = (value: Value): boolean => !isDoubt(value) && value.kind !== 'opaque' && value.kind !== 'sampled';
  if (!isShown(before) || !isShown(after)) return false;
  if (before.kind === 'constant' && after.kind === 'constant') return String(before.value) !== String(after.value);
  if (before.kind === 'list' && after.kind === 'list') {
    if (before.form === 'set' || after.form === 'set') return false;
    const others = after.items;
    return (
      before.items.length !== others.length || before.items.some((item, i) => surelyDiffer(item, others[i] ?? item))
    );
  }
  if (before.kind !== 'mapping' || after.kind !== 'mapping') return true;
  if (before.rest || after.rest) return false;
  const isChanged = ([name, field]: [string, Value]): boolean => surelyDiffer(field, after.fields.get(name) ?? field);
  const names = new Set([...before.fields.keys(), ...after.fields.keys()]);
  return names.size > Math.min(before.fields.size, after.fields.size) || [...before.fields].some(isChanged);
}

/** What is needed to compare one node. */
export interface Evaluating {
  readonly before: Run;
  readonly after: Run;
  readonly setting: Setting;
  /** Where blocks have got other addresses. */
  readonly formerId?: (id: string) => string;
  /** The arguments that may differ. */
  readonly excused: (node: GraphNode) => readonly string[];
  /** Whether the old code meant the same, so that a cycle may only have hidden its error. */
  readonly isProved: (node: GraphNode) => boolean;
}

function isNewFailure(old: Value | undefined, current: Value, isProved: boolean): boolean {
  const [before, after] = [failureIn(old), failureIn(current)];
  if (!after) return false;
  if (before) return JSON.stringify(before.cause) !== JSON.stringify(after.cause);
  return !isProved || (!!old && !doubtOf(old));
}

/** Whether the instance was there, with no error that may only have moved. */
const isSound = (values: ReadonlyMap<string, Value> | undefined): boolean =>
  !!values && ![...values.values()].some(failureIn);

function hasOtherInstances({ before, after }: Evaluating, old: Declared, current: Declared): boolean {
  const addresses = (run: Run, declared: Declared): string | undefined => {
    const instances = repetitionsOf(run, declared).flatMap((each) => each.instances);
    return instances.some(({ isSample }) => isSample) ? undefined : instances.map(keysOf).sort().join('\n');
  };
  const [a, b] = [addresses(before, old), addresses(after, current)];
  const isCyclic = repetitionsOf(before, old).some(({ doubt }) => doubt);
  return a !== undefined && b !== undefined && a !== b && !isCyclic;
}

/** For a node that both revisions have. */
export function* valueDifferences(evaluating: Evaluating, node: GraphNode): Iterable<Difference> {
  const { before, after, setting } = evaluating;
  const id = evaluating.formerId?.(node.id) ?? node.id;
  const [old, current] = [declaredAs(before.configuration, id), after.configuration.declared[node.index]];
  if (!old || !current) return;
  const { kind } = node;
  if (hasType(kind) && hasOtherInstances(evaluating, old, current)) yield { kind: 'changed', id, setting };
  const endsHere = hasType(kind) || kind === 'provider' || (kind === 'output' && !node.module);
  const oldValues = evaluationOf(before, old);
  for (const [address, values] of evaluationOf(after, current)) {
    for (const [name, value] of values) {
      const was = oldValues.get(address)?.get(name);
      const argument = name || undefined;
      const isExcused = evaluating.excused(node).includes(name);
      // An argument that the fix adds was unset, which is no error.
      const former = was ?? (isExcused && isSound(oldValues.get(address)) ? NULL : undefined);
      if (isNewFailure(former, value, evaluating.isProved(node))) yield { kind: 'fails', id, argument, setting };
      const mayDiffer = !endsHere || isExcused;
      if (was && !mayDiffer && surelyDiffer(was, value)) yield { kind: 'changed', id, argument, setting };
    }
  }
}
