import {
  readVariableValues,
  type Attribute,
  type Configuration,
  type Declaration,
  type Diagnostic,
  type GraphNode,
  type Scope,
} from '../../parser/index.js';
import type { Change } from './changes.js';
import type { Cell, Memo } from './memo.js';
import type { Read } from './reads.js';
import type { Doubt, Value } from './value.js';
import type { Pending } from './wait-set.js';

export interface Scenario {
  readonly start: 'first-apply' | 'steady';
  /** Addresses replaced on top of the steady state. One without a key means every instance. */
  readonly replace: readonly string[];
}

/** One instance of a module call or a resource. A sample stands for all the instances that are not listed. */
export interface Instance {
  readonly declaration: Declaration;
  readonly module: ModuleInstance;
  readonly key: string | number | undefined;

  readonly isSample: boolean;
  /** Whether it exists whenever its module does. */
  readonly surelyExists: boolean;
  /** `count` or `each`. */
  readonly names: Names | undefined;
}

export interface Repetition {
  readonly form: 'single' | 'count' | 'for_each';
  readonly instances: readonly Instance[];
  /** Why the instances cannot be told at plan time, if they cannot. */
  readonly doubt: Doubt | undefined;
}

export interface ModuleInstance {
  readonly scope: Scope;
  readonly call: Instance | undefined;
  /** How many instances the calls down to here multiply to. */
  readonly siblings: number;
  readonly values: Map<string, Cell<Value>>;
  readonly repetitions: Map<Declaration, Cell<Repetition>>;
}

/** Names bound by `for`, `dynamic`, `count` and `each`, innermost first. */
export interface Names {
  readonly name: string;
  readonly value: Value;
  readonly outer: Names | undefined;
}

export interface Environment {
  readonly run: Run;
  readonly module: ModuleInstance;
  readonly file: string;
  readonly names: Names | undefined;
  /** How many times the enclosing loops repeat. */
  readonly repeats: number;
}

/** The evaluation of one configuration in one scenario. Nothing is computed until it is asked for. */
export interface Run {
  readonly configuration: Configuration;
  readonly scenario: Scenario;
  readonly variableValues: ReadonlyMap<string, Attribute>;
  readonly diagnostics: readonly Diagnostic[];
  readonly root: ModuleInstance;
  readonly memo: Memo;
  readonly moduleOfCall: Map<Instance, ModuleInstance>;
  readonly moduleInstances: Map<Scope, Cell<readonly ModuleInstance[]>>;
  readonly changes: Map<Instance, Cell<Change>>;
  readonly reads: Map<Instance, Cell<Read>>;
  readonly pending: Map<GraphNode, Cell<Pending | undefined>>;
  /** Nodes with nothing pending anywhere upstream. */
  readonly settled: Set<GraphNode>;
  /** Expressions that may still be evaluated. After that, the answer is "unknown". */
  fuel: number;
}

export function createModuleInstance(scope: Scope, call: Instance | undefined, siblings: number): ModuleInstance {
  return { scope, call, siblings, values: new Map(), repetitions: new Map() };
}

export function createRun(configuration: Configuration, scenario: Scenario): Run {
  const { values, diagnostics } = readVariableValues(configuration.files, configuration.root.module?.folder ?? '.');
  return {
    configuration,
    scenario,
    diagnostics,
    variableValues: values,
    root: createModuleInstance(configuration.root, undefined, 1),
    memo: { running: [], depth: 0 },
    moduleOfCall: new Map(),
    moduleInstances: new Map(),
    changes: new Map(),
    reads: new Map(),
    pending: new Map(),
    settled: new Set(),
    fuel: 2_000_000 + 100 * configuration.graph.nodes.length,
  };
}

export function addressOf({ module: { call }, declaration, key }: Instance): string {
  return `${call ? `${addressOf(call)}.` : ''}${declaration.address}${key === undefined ? '' : `[${JSON.stringify(key)}]`}`;
}

/** The calls above `module` that a value only Terraform has may leave without instances. */
export function doubtfulCalls({ call }: ModuleInstance): Instance[] {
  return call ? [...(call.surelyExists ? [] : [call]), ...doubtfulCalls(call.module)] : [];
}

export function bind(environment: Environment, name: string | undefined, value: Value): Environment {
  return name ? { ...environment, names: { name, value, outer: environment.names } } : environment;
}
