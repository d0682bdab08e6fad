// What a plan is foretold to do, and why. It holds no value.
import type { Span } from '../../parser/index.js';
import { joinTrails, type Trail } from '../evaluate/index.js';

/** The worst first. */
export const ACTIONS = ['destroy', 'replace', 'forget', 'may-change', 'update', 'move', 'create'] as const;

export type Action = (typeof ACTIONS)[number];

/** What the branch itself does. */
export interface FirstCause {
  readonly kind: 'edit' | 'file' | 'added' | 'removed' | 'other-root' | 'provider-version';
  /** A node's id, a file's path, a root's folder or a provider's name. */
  readonly node: string;
  /** For `removed`, in the old revision. */
  readonly span: Span | undefined;
}

export interface Cause {
  /** From the changed object down to the first cause. */
  readonly trail: Trail | undefined;
  readonly first: FirstCause;
  /** The nearest object on the way that changes too. `read` is a data source that now waits for the apply. */
  readonly through?: { readonly address: string; readonly action: Action | 'read' } | undefined;
}

export const causeThrough = (cause: Cause, way: Trail | undefined): Cause => ({
  ...cause,
  trail: joinTrails(way, cause.trail),
});

export type Reason =
  /** Its block, or a module call around it, is new or gone. */
  | 'block'
  /** `count` or `for_each` gives other keys, or may. */
  | 'keys'
  | 'arguments'
  /** They surely differ, and only the provider knows whether that replaces it. */
  | 'unknown-effect'
  /** They are set or no longer set, perhaps to what the provider has by default. */
  | 'default'
  /** They are the same, and become sensitive or cease to be. */
  | 'sensitivity'
  /** `ignore_changes` no longer covers them, and their values may have moved on meanwhile. */
  | 'unignored'
  /** They take any type, and get the same members in another. */
  | 'type'
  | 'trigger'
  | 'moved'
  /** A `moved` block gives it another resource type. */
  | 'other-type'
  | 'removed-block'
  | 'imported'
  | 'provider-settings'
  | 'provider-version'
  /** The call of a module whose source is missing. */
  | 'hidden-module';

export interface Verdict {
  readonly action: Action;
  readonly reason: Reason;
  /** The names of those that bring it about. */
  readonly arguments: readonly string[];
  readonly cause: Cause;
  /** For `may-change`: whether it may be replaced or destroyed. */
  readonly mayDestroy?: boolean;
}

export interface Change extends Verdict {
  /** Without the keys that cannot be told. */
  readonly address: string;
  readonly node: string;
  /** Its block's header. For an object whose block is gone, in the old revision. */
  readonly span: Span;
  readonly isBlockGone: boolean;
  readonly movedFrom: string | undefined;
  /** Whether it stands for instances that cannot be listed, of which there may be none. */
  readonly isSample: boolean;
  /** The `prevent_destroy` of a block that loses an object. One that is gone with its block stops nothing. */
  readonly guard: Span | undefined;
}
