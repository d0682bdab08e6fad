import type { Expression, NameReference } from '../../parser/index.js';
import type { DataFiles, DecodedDocuments } from './runtime.js';
import type { Value } from './value.js';

/** Names bound by `for`, `dynamic`, `count` and `each`, innermost first. */
export interface Names {
  readonly name: string;
  readonly value: Value;
  readonly outer: Names | undefined;
}

/** A value, and whether any part of its expression is sensitive. */
export interface Marked {
  readonly value: Value;
  readonly isMarked: boolean;
}

/** What one evaluation has used, and what it keeps so as not to pay twice. */
export interface Meter {
  /** Work that may still be done, counted in expressions. After that, the answer is "cannot tell". */
  fuel: number;
  /** A measure of the call stack in use. */
  depth: number;
  /** Whether a part of the expression at hand has turned out to be sensitive. */
  hasSensitivePart?: boolean;
  /** The names that each expression reads. */
  roots?: WeakMap<Expression, ReadonlySet<string>>;
  /** Compiled, since every instance of a module asks for the same. Their library's types are not published with ours. */
  patterns?: Map<string, unknown>;
  /** The values of expressions that read no bound name. */
  invariants?: WeakMap<Surroundings, Map<Expression, Marked>>;
  /** The members of each list that was searched. Undefined for one that holds more than strings. */
  texts?: WeakMap<readonly Value[], ReadonlySet<string> | undefined>;
}

export interface CallContext {
  readonly name: string;
  readonly environment: Environment;
  readonly evaluate: Evaluate;
}

/** Returns undefined for arguments that it has no rule for. The result is then as much in doubt as they are. */
export type Implementation = (args: readonly Value[], context: CallContext) => Value | undefined;

/** What function calls need from outside the source. */
export interface FunctionRuntime {
  /** Those that come from a library. */
  readonly functions: ReadonlyMap<string, Implementation>;
  readonly dataFiles: DataFiles;
  readonly documents: DecodedDocuments;
}

/** What lies around the expressions of one module. */
export interface Surroundings {
  readonly meter: Meter;
  /** The value of a reference whose root is not a bound name, with all its steps applied. */
  readonly resolve: (reference: NameReference, environment: Environment) => Value;
  /** Functions besides Terraform's own. Undefined for a name that is not among them. */
  readonly call?: (name: string, args: readonly Value[]) => Value | undefined;
  readonly runtime: FunctionRuntime;
  /** The folder that Terraform runs in, from which it reads relative paths. */
  readonly folder: string;
}

export interface Environment {
  readonly surroundings: Surroundings;
  /** Where the expression is written. */
  readonly file: string;
  readonly names: Names | undefined;
  /** How many times the enclosing loops repeat. */
  readonly repeats: number;
}

export type Evaluate = (expression: Expression, environment: Environment) => Value;

export function bind(environment: Environment, name: string | undefined, value: Value): Environment {
  const { surroundings, file, names: outer, repeats } = environment;
  return name ? { surroundings, file, names: { name, value, outer }, repeats } : environment;
}

/** Nested loops are listed member by member up to this many passes in all, and sampled beyond. */
const MOST_PASSES = 5000;

export function passesLeft({ repeats }: Environment): number {
  return MOST_PASSES / repeats;
}
