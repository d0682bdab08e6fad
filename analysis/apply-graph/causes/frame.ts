// What lies around an expression that is traced.
import type { Expression, NameReference } from '../../../parser/index.js';
import { bind, evaluate, type Environment, type Value } from '../../evaluate/index.js';
import type { Flow, Key } from './flow.js';

export interface Frame {
  /** The evaluator works out keys and conditions. */
  readonly environment: Environment;
  /** The names that `for`, `dynamic`, `count` and `each` bind. */
  readonly names: ReadonlyMap<string, Flow>;
  /** What each instance of a reader would otherwise work out again, for one instance of the module. */
  readonly kept: {
    /** The expressions that read no bound name. */
    readonly invariants: Map<Expression, Flow>;
    /** Each collection's member under a key that cannot be told. */
    readonly anyMembers: WeakMap<Flow, Flow>;
  };
  /** A reference that starts with any other name, with all its steps applied. */
  readonly resolve: (reference: NameReference, frame: Frame) => Flow;
}

export type Trace = (expression: Expression, frame: Frame) => Flow;

/** A value, as far as the source shows it, with where it comes from. */
export interface Traced {
  readonly value: Value;
  readonly flow: Flow;
}

export function bound(frame: Frame, name: string | undefined, { value, flow }: Traced): Frame {
  if (!name) return frame;
  return { ...frame, environment: bind(frame.environment, name, value), names: new Map(frame.names).set(name, flow) };
}

export function keyIn(value: Value): Key | undefined {
  if (value.kind !== 'constant' || value.value === null) return undefined;
  return typeof value.value === 'boolean' ? String(value.value) : value.value;
}

/** Undefined where the source does not show it. */
export const keyOf = (expression: Expression, { environment }: Frame): Key | undefined =>
  keyIn(evaluate(expression, environment));
