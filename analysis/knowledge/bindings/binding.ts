import type { Conversion } from './conversion.js';

/** One inline form and the standalone resource that replaces it. */
export interface Binding {
  readonly owner: string;
  /** The inline blocks or arguments. They move together. */
  readonly inline: readonly string[];
  readonly standalone: string;
  /** A release of the provider from which all of the row holds. Left out where that is so of every one in use. */
  readonly since?: string;
  /**
   * `blocks`: a resource for each block. `elements`: one for each list element. `whole`: one that takes the arguments
   * and blocks as they are. `rules`: one for each source of each security group rule.
   */
  readonly shape: 'blocks' | 'elements' | 'whole' | 'rules';
  /** The standalone resource's arguments that point back, each with the owner's attribute. */
  readonly back: Readonly<Record<string, string>>;
  /** New names for arguments; for `elements`, the inline name maps to the argument that takes an element. */
  readonly renames?: Readonly<Record<string, string>>;
  /** The owner's arguments that the new resource repeats. */
  readonly copies?: readonly string[];
  /** Any changes beyond that, in the order that they apply. */
  readonly conversions?: readonly Conversion[];
  /** An empty entry only says that there are none, and makes no resource. */
  readonly skipsEmptyEntries?: boolean;
  /** Arguments of an entry that become resources of their own, pointing at the new one. */
  readonly associations?: Readonly<Record<string, { type: string; back: string; argument: string }>>;
  /** The inline names that go into the owner's `ignore_changes`, since it would take their absence for a change. */
  readonly ownerIgnores?: readonly string[];
  /** The owner leaves what exists alone once the block is gone. A schema says that only of an attribute. */
  readonly isComputedBlock?: boolean;
  /** Arguments that the inline form leaves alone where they are unset, and that the standalone one would clear. */
  readonly computedOnlyInline?: readonly string[];
  /** The owner's arguments that cannot do without the inline form. */
  readonly neededBy?: readonly string[];
  readonly keepsOneInline?: boolean;
  /** Types of the owner's users that must also wait for what moved. */
  readonly waiters?: RegExp;
  /** Uses of the owner, as `TYPE.ARGUMENT`, that fail unless what moves is there first. */
  readonly neededFirstBy?: RegExp;
  /** An owner can have only one such resource. True of every `whole` row. */
  readonly isSingle?: boolean;
  /** A type that the new resource waits for, where one refers to what it refers to. */
  readonly after?: string;
  /** Older standalone types that manage the same thing, each with its back argument. */
  readonly rivals?: Readonly<Record<string, string>>;
  /** Undefined when the type cannot be imported. */
  readonly importId?: string;
  /** Creating it over an entry that exists changes nothing, so it does without an import. */
  readonly isIdempotent?: boolean;
  /** What must be true for the move to do no harm, though no source shows it. It completes "It assumes that …". */
  readonly assumption?: string;
  readonly lookup?: string;
  readonly caveat?: string;
}
