import type { ErrorCause, PrintedPlace } from '../../../parser/index.js';
import type { LinkReport, Place } from '../report.js';
import type { SuspectReport } from './run-report.js';

export type ReportedKind =
  | 'cycle'
  | 'move-cycle'
  | 'unknown-count'
  | 'inconsistent-plan'
  | 'provider-unconfigured'
  | 'missing-output'
  | 'apply-failed'
  | 'other';

/** One error of what Terraform printed. */
export interface ReportedError {
  readonly kind: ReportedKind;
  readonly cause: ErrorCause;
  readonly title: string;
  /** What such an error means, and what usually mends it. */
  readonly meaning: string;
  readonly remedy: string;
  /** As the text gives them. `block` is an address inside its module. */
  readonly address?: string;
  readonly block?: string;
  readonly location?: PrintedPlace;
  /** What it is about in the source, where that has it. */
  readonly node?: string;
  readonly source?: Place;
  /** The id of what explains it. */
  readonly finding?: string;
  readonly cycle?: string;
  /** What the source shows beyond those. */
  readonly explanation?: string;
  /** What to add for an exact answer. */
  readonly wanted?: string;
  /** The way that `explanation` tells of, from `node` on. */
  readonly chain?: readonly LinkReport[];
  /** Whether the source shows that it would not happen again. */
  readonly isMended: boolean;
  /** Set where the source has the remedy, and the text does not tell whether the run had it too. */
  readonly mayBeMended?: true;
  /** What was not done when this step began, and is not ordered with it. The likeliest comes first. */
  readonly suspects?: readonly string[];
  /** The first of those, each with its reasons and its `depends_on`. */
  readonly leads?: readonly SuspectReport[];
}
