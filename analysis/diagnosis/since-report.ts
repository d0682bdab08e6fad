// What `--since` adds to a report.
import type { Action, FirstCause, Reason } from '../review/index.js';
import type { Mended } from './mended.js';
import type { EdgeReport, LinkReport, Place } from './report.js';

export type EdgeEnds = Pick<EdgeReport, 'from' | 'to' | 'kind'> & { readonly location?: Place };

/** One change of the plan that is foretold. It names arguments, and never a value. */
export interface ForetoldChange {
  /** With the keys that the source tells. A call stands for all in a module whose source is missing. */
  readonly address: string;
  readonly action: Action;
  readonly reason: Reason;
  readonly arguments: readonly string[];
  readonly explanation: string;
  /** Its block. With `isBlockGone`, that is a place in the old revision. */
  readonly location: Place;
  readonly isBlockGone?: true | undefined;
  /** The location of one that is `removed` is in the old revision. */
  readonly firstCause: Pick<FirstCause, 'kind' | 'node'> & { readonly location?: Place | undefined };
  /** Node ids, from this change down to the first cause. */
  readonly because: readonly string[];
  readonly chain: readonly LinkReport[];
  readonly movedFrom?: string | undefined;
  /** The nearest other object through whose change this one comes about. */
  readonly follows?: string | undefined;
  /** What a destroyed object is likely to have become, with no `moved` block. */
  readonly renamedTo?: string | undefined;
  /** Set on an object that is lost, or may be, and has or had `prevent_destroy`. */
  readonly hasPreventDestroy?: true | undefined;
  /** Set on a `may-change` that may be a replacement or a destruction. */
  readonly mayDestroy?: true | undefined;
  /** Set where it stands for instances that cannot be listed, of which there may be none. */
  readonly hasUnknownKeys?: true | undefined;
  /** Set where `prevent_destroy` makes the plan fail. */
  readonly isRefused?: true | undefined;
}

/** The plan of one root, as far as two revisions of its source tell it. */
export interface ReviewReport {
  /** The worst first. */
  readonly changes: readonly ForetoldChange[];
  /** The root's outputs that are new or gone, or may get another value. */
  readonly changedOutputs: readonly string[];
  /** The other roots whose changed outputs it reads. */
  readonly changedInputsFrom: readonly string[];
  /** Sentences on edits that may do more than `changes` says. */
  readonly caveats: readonly string[];
  readonly isNewRoot?: true | undefined;
  /** Why the plan cannot be foretold. It completes "because …". */
  readonly unforetold?: string | undefined;
}

/** What differs from an earlier revision, besides the new cycles and findings. */
export interface SinceReport extends ReviewReport {
  readonly revision: string;
  readonly addedEdges: readonly EdgeEnds[];
  readonly removedEdges: readonly EdgeEnds[];
  /** Data sources that were read during plan, and are now read during apply. */
  readonly movedToApply: readonly string[];
  readonly removedCycles: number;
  /** The rules that have fewer errors and warnings. */
  readonly mendedFindings: readonly Mended[];
  /** Only at the top of a report: the roots to apply, in run order, and those that the branch deletes. */
  readonly affectedRoots?: readonly string[];
  readonly deletedRoots?: readonly string[];
}
