import type {
  Configuration,
  Declaration,
  GraphNode,
  InstanceKey,
  NameReference,
  Scope,
  Span,
} from '../../parser/index.js';
import type { Surroundings } from '../evaluate/index.js';
import type { Cell, Run } from '../predict/index.js';
import type { Cause, Verdict } from './change.js';
import type { Bound, Fields, Form, Forms, Place } from './forms/index.js';

/** Stand for the keys of a `count` and of a `for_each` that cannot be listed. */
export const ANY_INDEX = Symbol('any index');
export const ANY_NAME = Symbol('any name');

export type Key = InstanceKey | undefined | typeof ANY_INDEX | typeof ANY_NAME;

/** A module call, or as the last step a resource. */
export interface Step {
  readonly name: string;
  readonly key: Key;
}

/** One instance of a resource, a data source or a module call. */
export interface Instance {
  readonly module: ModuleInstance;
  readonly declaration: Declaration;
  readonly steps: readonly Step[];
  /** `count` or `each`. */
  readonly names: Bound | undefined;
  /** What decides whether it and the calls around it exist, as far as only Terraform can tell that. */
  readonly deciders: readonly Form[];
}

export interface Repetition {
  readonly form: 'single' | 'count' | 'for_each';
  readonly instances: readonly Instance[];
  /** The value of `count` or `for_each`. */
  readonly source: Form | undefined;
  /** Set where the one instance stands for any number. */
  readonly decider: Form | undefined;
}

export interface ModuleInstance {
  readonly side: Side;
  readonly scope: Scope;
  readonly call: Instance | undefined;
  /** How many instances the calls down to here multiply to. */
  readonly siblings: number;
  readonly values: Map<string, Cell<Form>>;
  readonly repetitions: Map<Declaration, Cell<Repetition>>;
  /** By a module of the old revision, and a pair of blocks: whether they give the same arguments. */
  readonly untouched: Map<ModuleInstance, Map<string, boolean>>;
}

/** What becomes of an instance. In the old revision, nothing does. */
export interface Outcome {
  /** Its arguments, which are evaluated when they are first asked for. */
  readonly fields: () => Fields;
  readonly object: Form;
  readonly verdict: Verdict | undefined;
}

/** Outputs of another root that the branch changes, each with whether that is sure. */
export interface ChangedOutputs {
  readonly root: string;
  readonly outputs: ReadonlyMap<string, boolean>;
}

/** One revision of a root. */
export interface Revision {
  /** Only what it is given is used, and nothing that it evaluates. */
  readonly run: Run;
  /** For a Terragrunt unit: by input, the outputs of other units that it reads. */
  readonly inputReads?: ReadonlyMap<string, string> | undefined;
  /** For a Terragrunt unit: where it gives an input. */
  readonly placeOfInput?: ((name: string) => Span) | undefined;
  /** By the id of the data source or the variable that gets them. */
  readonly changedReads?: ReadonlyMap<string, ChangedOutputs> | undefined;
}

/** A revision's evaluation. Nothing is computed until it is asked for. */
export interface Side extends Revision {
  readonly configuration: Configuration;
  readonly forms: Forms;
  readonly surroundings: Surroundings;
  /** Whether either revision lacks the source of the module. */
  readonly isHidden: (scope: Scope) => boolean;
  /** These are handed down, since all that they need would import them in turn. */
  readonly resolve: (module: ModuleInstance, reference: NameReference, file: string) => ReturnType<Place['resolve']>;
  readonly outcomeOf: (instance: Instance) => Outcome;
  readonly modules: Map<Instance | undefined, ModuleInstance>;
  readonly modulesByScope: Map<Scope, Cell<readonly ModuleInstance[]>>;
  readonly providers: Map<GraphNode, Cell<Fields>>;
  readonly pending: Map<GraphNode, Cell<Cause | undefined>>;
}
