import { type Configuration, type Edge, type GraphNode, type Scope } from '../../parser/index.js';
import type { Intent } from '../compare/index.js';
import type { Cycle, Examined } from '../cycles/index.js';
import type { Run } from '../predict/index.js';
import type { EditBuilder } from '../editing/index.js';
import type { Objection } from './objections.js';
import { appliesUnasked, type Safety } from './safety.js';
import { outcomeOf, Unfit } from './unfit.js';

export type FixKind =
  | 'split-binding'
  | 'hoist-value'
  | 'drop-depends-on'
  | 'narrow-depends-on'
  | 'narrow-reference'
  | 'split-value'
  | 'read-directly'
  | 'split-root'
  | 'move'
  | 'extract-module'
  | 'use-self'
  | 'add-moved'
  | 'drop-moved'
  | 'chain-moved'
  | 'manual'
  | 'add-depends-on'
  | 'data-to-resource'
  | 'archive-hash'
  | 'known-switch'
  | 'known-count'
  | 'known-keys'
  | 'ignore-changes'
  | 'correct-name'
  | 'add-output'
  | 'add-reference'
  | 'apply-in-stages'
  | 'create-first'
  | 'align-lifecycle';

/** What to do about infrastructure that is already deployed. */
export interface Migration {
  readonly steps: readonly string[];
  /** Blocks to fill in and add by hand. They hold placeholders, so no fix writes them. */
  readonly code?: string;
  /** For bash, to run in the first root once the patch is applied. */
  readonly script?: string;
  /** Where to save the script, as the edits name their files. */
  readonly scriptFile?: string;
  /** What the next plan must and must not show. */
  readonly plan: string;
}

export const NO_MIGRATION: Migration = {
  steps: [],
  plan: 'No address changes, so nothing is imported or moved. The next plan must show no replacement and no destruction from this edit.',
};

/** How much can go wrong, from least to most. */
export const RISK = {
  sameValues: 0,
  losesIdleOrder: 1,
  needsImport: 2,
  buildsValue: 3,
  unproved: 4,
  losesOrder: 5,
  readdresses: 6,
  splitsState: 7,
} as const;

/** An edit that has not been tried yet. Text in it has code between backticks. */
export interface Proposal extends Intent {
  readonly kind: FixKind;
  /** What it acts on, which makes its id. */
  readonly subject: string;
  /** The module that `subject` and `title` speak from inside of. Left out where they give whole addresses. */
  readonly within?: Scope;
  readonly title: string;
  readonly summary: string;
  readonly costs: readonly string[];
  readonly migration: Migration;
  /** Ranks it among the fixes of one cycle. */
  readonly risk: number;
  readonly safety: Safety;
  readonly builder: EditBuilder;
  /** The modules that it empties, and that nothing calls any more. */
  readonly abandonedFolders?: readonly string[];
  /** Set where other roots get no more than an input that they leave unset, or an output that they do not name. */
  readonly leavesOtherRoots?: boolean;
  /** What speaks against it in another root that calls the edited module, and shows in no comparison. */
  readonly objectionsIn?: (other: Examined, inRoot: string) => Objection[];
}

/** The proposal, resting on these sentences too. They come first among its costs. */
export function assuming(proposal: Proposal, assumptions: readonly string[]): Proposal {
  if (!assumptions.length) return proposal;
  return {
    ...proposal,
    costs: [...assumptions, ...proposal.costs],
    safety: appliesUnasked(proposal.safety) ? 'unverified' : proposal.safety,
    risk: Math.max(proposal.risk, RISK.unproved),
  };
}

/** A cycle, with what a refactor needs to know about it. */
export interface Knot {
  readonly configuration: Configuration;
  readonly run: Run;
  readonly cycle: Cycle;
  /** Every edge of the component, the shortest loop first. */
  readonly edges: readonly Edge[];
  /** The nodes of every cycle in the configuration. */
  readonly knotted: ReadonlySet<GraphNode>;
  /** Whether another fix would end the loop, and keep this wait or a part of it. */
  readonly mayBeMeant?: (edge: Edge) => boolean;
}

/** May throw `Unfit`. */
export type Attempt = () => Proposal;

/** A place where a refactor may apply. `goal` completes "Cannot …". */
export interface Candidate {
  readonly goal: string;
  readonly attempt: Attempt;
}

export type Refactor = (knot: Knot) => Iterable<Candidate>;

export function propose(attempt: Attempt): Proposal | undefined {
  const outcome = outcomeOf(attempt);
  return outcome instanceof Unfit ? undefined : outcome;
}
