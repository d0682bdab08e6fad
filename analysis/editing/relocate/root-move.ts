import type { Declaration, Reference } from '../../../parser/index.js';
import type { EditBuilder } from '../edit-builder.js';
import type { Backend } from './backend.js';
import type { CutWait } from './cut-references.js';
import type { ExistingRoot } from './existing-root/index.js';
import type { Handover, Relocation } from './relocation.js';
import type { Selection } from './selection.js';

/** A value that a script takes from one root to the other. */
export interface ScriptValue extends Handover {
  readonly code: string;
}

export interface CrossingValue extends ScriptValue {
  readonly isTyped: boolean;
  readonly mayBeSensitive: boolean;
  readonly reference: Reference;
}

/** The edits that take declarations to another root module, and the facts that its costs and its script are made from. */
export interface RootMove extends Selection {
  readonly builder: EditBuilder;
  readonly relocation: Relocation;
  /** The second root's folder, from the first one's, and the way back. */
  readonly folder: string;
  readonly back: string;
  /** Undefined where the second root is new. */
  readonly existing: ExistingRoot | undefined;
  /** The declarations that the second root gets, and those that it has already. */
  readonly written: ReadonlySet<Declaration>;
  readonly shared: ReadonlySet<Declaration>;
  readonly values: readonly CrossingValue[];
  /** Those that crossed before, and still do. */
  readonly earlierValues: readonly ScriptValue[];
  /** The second root's outputs that one of the two took before, and neither does now. */
  readonly idleOutputs: readonly string[];
  /** The ways in which the roots need each other afterwards, by a value, a wait or a lookup of the state. */
  readonly directions: ReadonlySet<Handover['direction']>;
  /** Addresses that a `moved` block leads from, which the state may still have. */
  readonly formerAddresses: readonly string[];
  readonly waits: readonly CutWait[];
  /** That of a new root. */
  readonly backend: Backend | undefined;
  /** Whether a workspace of one root has its namesake in the other. */
  readonly sharesWorkspaces: boolean;
  /** Whether the first root has a `removed` block for each resource and module call that left. */
  readonly isGuarded: boolean;
  readonly doubtfulPaths: readonly string[];
}

/** Whether the second root has to be applied before the first. Where each needs the other, the first goes first. */
export const secondGoesFirst = ({ directions }: RootMove): boolean =>
  directions.has('backward') && !directions.has('forward');
