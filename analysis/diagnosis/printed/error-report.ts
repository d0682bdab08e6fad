import type { ErrorCause, PrintedPlace } from '../../../parser/index.js';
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
  /** As the text gives them. */
  readonly address?: string;
  readonly location?: PrintedPlace;
  /** The id of what explains it. */
  readonly finding?: string;
  readonly cycle?: string;
  /** Whether the source shows that it would not happen again. */
  readonly isMended: boolean;
  /** What was not done when this step began, and is not ordered with it. The likeliest comes first. */
  readonly suspects?: readonly string[];
  /** The first of those, each with its reasons and its `depends_on`. */
  readonly leads?: readonly SuspectReport[];
}
