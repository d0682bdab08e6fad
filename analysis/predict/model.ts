import type {
  Attribute,
  Configuration,
  Declaration,
  Derivable,
  Diagnostic,
  GraphNode,
  NameReference,
  Scope,
  VariableSetting,
} from '../../parser/index.js';
import type { Doubt, Environment, Names, Opaque, Surroundings, Value } from '../evaluate/index.js';
import type { Cell, Memo } from './memo.js';
import type { Runtime } from './runtime.js';

export interface Scenario {
  readonly start: 'first-apply' | 'steady';
  /** Addresses replaced on top of the steady state. One without a key means every instance. */
  readonly replace: readonly string[];
  /** Root variables that get a new value, and resources that are updated in place, on top of the steady state. */
  readonly change?: readonly string[];
}

/** What a run gets from outside the configuration. */
export interface Given {
  readonly runtime: Runtime;
  /** As `-var` and `-var-file`: they go before the files that Terraform loads by itself, and the last one wins. */
  readonly variables?: readonly VariableSetting[] | undefined;
  /** As `TF_VAR_NAME`, which is how Terragrunt passes its inputs: everything else goes before them. */
  readonly inputs?: ReadonlyMap<string, Value> | undefined;
  /** Known only from a plan. */
  readonly workspace?: string | undefined;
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
  /** What decides which instances there are, when Terraform has it and the source does not. */
  readonly decider?: Opaque | undefined;
}

export interface ModuleInstance {
  readonly scope: Scope;
  readonly call: Instance | undefined;
  /** How many instances the calls down to here multiply to. */
  readonly siblings: number;
  readonly surroundings: Surroundings;
  readonly values: Map<string, Cell<Value>>;
  readonly repetitions: Map<Declaration, Cell<Repetition>>;
}

/** The evaluation of one configuration in one scenario. Nothing is computed until it is asked for. */
export interface Run extends Derivable {
  readonly configuration: Configuration;
  readonly scenario: Scenario;
  readonly given: Given;
  readonly variableValues: ReadonlyMap<string, Attribute>;
  readonly diagnostics: readonly Diagnostic[];
  readonly root: ModuleInstance;
  readonly memo: Memo;
  /** The value of a reference in a module. It is handed down, since all that it needs would import it in turn. */
  readonly resolve: (module: ModuleInstance, reference: NameReference, environment: Environment) => Value;
  readonly moduleOfCall: Map<Instance, ModuleInstance>;
  readonly moduleInstances: Map<Scope, Cell<readonly ModuleInstance[]>>;
  readonly changes: Map<Instance, Cell<Change>>;
  readonly reads: Map<Instance, Cell<Read>>;
  readonly pending: Map<GraphNode, Cell<Doubt | undefined>>;
  /** Nodes with nothing pending anywhere upstream. */
  readonly settled: Set<GraphNode>;
}

/** `change` is an update or a replacement, as the provider decides; `maybe` may be no change at all. */
export type Action = 'create' | 'replace' | 'update' | 'change' | 'maybe' | 'none';

export interface Change {
  readonly action: Action;
  /** Why, with the trail from this resource to the cause. */
  readonly cause: Doubt | undefined;
  /** The arguments through which the change arrives. */
  readonly through: ReadonlyMap<string, Doubt>;
  /** The arguments whose change `ignore_changes` holds back. */
  readonly ignored: ReadonlyMap<string, Doubt>;
  readonly value: Value;
}

export type ReadPhase = 'plan' | 'apply' | 'unknown';

/** Terraform's own words for why a read waits. */
export type ReadReason = 'config_unknown' | 'dependency_pending' | 'check_nested';

export interface Read {
  readonly phase: ReadPhase;
  readonly reason?: ReadReason;
  readonly cause?: Doubt | undefined;
  /** The argument that is not known, for `config_unknown`. */
  readonly argument?: string | undefined;
  readonly value: Value;
}
