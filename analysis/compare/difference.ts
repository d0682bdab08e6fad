import type { Expression, Files, GraphNode, Span } from '../../parser/index.js';
import type { Examined } from '../cycles/index.js';
import type { Relocation } from '../editing/index.js';
import type { Run } from '../predict/index.js';

/** Values for the root's variables, on top of those that it has. */
export type Setting =
  | { readonly kind: 'as-given' }
  | { readonly kind: 'file'; readonly path: string }
  /** Each value is code, and is Unknot's own: never one that the user gave. */
  | { readonly kind: 'probe'; readonly values: ReadonlyMap<string, string> };

/** `id` is a node's. Without `argument`, it is about the node's instances, or all of it. */
interface Place {
  readonly id: string;
  readonly argument?: string | undefined;
  /** In the old revision, where it is not the node's own. */
  readonly span?: Span;
}

export type Difference = Place &
  (
    | { readonly kind: 'changed' | 'fails' | 'unknown-count'; readonly setting: Setting }
    /** The expressions could not be shown equal, and no value was found that tells them apart. */
    | { readonly kind: 'unproved' | 'may-not-plan' | 'sensitivity' | 'sensitive-keys' | 'removed' }
    | { readonly kind: 'missing-input' | 'unknown-input'; readonly argument: string }
    | { readonly kind: 'replaced-when-deferred'; readonly argument: string }
    /** The lookup `id` gives way to `resource`. Without `setting`, they only may be two objects. */
    | { readonly kind: 'other-object'; readonly resource: string | undefined; readonly setting?: Setting }
    /** The lookup `id` no longer waits for `creators`. */
    | { readonly kind: 'lost-wait'; readonly creators: readonly string[]; readonly isLikely: boolean }
    /** The lookup `id` gives way to a resource that does not wait for `targets`. */
    | { readonly kind: 'dropped-wait'; readonly targets: readonly string[] }
    /** `id` no longer waits for `targets`. */
    | { readonly kind: 'lost-order'; readonly targets: readonly string[] }
    | { readonly kind: 'added' | 'other-provider' | 'other-folder' | 'clashing-moves' | 'stale-record' }
    | { readonly kind: 'invalid-argument'; readonly argument: string }
    /** `other` is the address in a state from which no `moved` block leads to `id`. */
    | { readonly kind: 'stranded'; readonly other: string }
    /** `other` is the resource that `id` waited for, or whose pending change defers it in only one revision. */
    | { readonly kind: 'broken-order' | 'deferred' | 'undeferred' | 'may-read-early'; readonly other: string }
    /** `other` is the new variable or output through which `id` gets a value. */
    | { readonly kind: 'converted' | 'not-ephemeral'; readonly other: string }
  );

/** Two expressions that must be equal for a lookup to find a resource. With `key`, that member of the resource's. */
export interface Premise {
  readonly asked: Expression;
  readonly written: Expression;
  readonly key?: string | undefined;
}

/** The resource that takes a lookup's place. */
export interface StandIn {
  readonly resource: GraphNode;
  readonly premises: readonly Premise[];
}

/** Blocks of one module that get other keys, for the same values. */
export interface Rekeying {
  readonly folder: string;
  readonly blocks: readonly string[];
  /** The new local values that hold a block's instances under their old keys, each with the block's address. */
  readonly views: ReadonlyMap<string, string>;
  /** Those of the blocks whose old key is not their `each.value`, and is had in another way. */
  readonly rebuildsKeyIn: readonly string[];
}

/** What an edit sets out to change. Anything else that differs counts against it. */
export interface Intent {
  /** The arguments that leave the edited blocks, or change in them. */
  readonly moves?: readonly string[];
  /** What is no longer read, since its value is had in another way: `ADDRESS.attribute`, a function or a wrong name. */
  readonly rebuilds?: readonly string[];
  /** The arguments of its new resources that must not be null, though their schema allows it. */
  readonly requires?: readonly string[];
  /** For a data source that it removes, in any root. Undefined where nothing can take its place. */
  readonly standInFor?: (before: Run, lookup: GraphNode) => StandIn | undefined;
  /** A block that stays what it is under another address, in every call of its module. */
  readonly becomes?: { readonly from: string; readonly to: string };
  /** From the whole address of each block that it renames or takes to another module, to its new one in the same state. */
  readonly readdresses?: ReadonlyMap<string, string>;
  /** With `readdresses`: what moves may drop out of the waits of and for whole modules that lie on a cycle. */
  readonly endsLoop?: boolean;
  /** The declarations that it takes to another root module. */
  readonly relocation?: Relocation;
  /** The attributes that it takes to be neither null nor empty, as `ADDRESS.attribute`. */
  readonly takesAsSet?: readonly string[];
  /** It may change keys only where they were not known. */
  readonly rekeys?: Rekeying;
  /** Whether every resource must still wait for what it did. */
  readonly keepsOrder?: boolean;
}

/** One root module, before and after. */
export interface Revisions {
  readonly before: Examined;
  readonly after: Examined;
  /** The root that a relocation leads to. */
  readonly second?: Examined | undefined;
  /** Every variable file that the root may be run with. */
  readonly variableFiles: () => Files;
}
