// Written out, and not inferred from the schema, so that the published types need no other package.
import type { PlannedChange } from '../plan/index.js';
import type { PrintedError } from './errors/model.js';

export const STEP_ACTIONS = ['create', 'update', 'delete', 'read'] as const;

export type StepAction = (typeof STEP_ACTIONS)[number];

/** One action on one instance. A replacement is two. */
export interface PrintedStep {
  readonly address: string;
  /** The key, for a deposed object only. */
  readonly deposed?: string | undefined;
  readonly action: StepAction;
  /** Seconds after the first step began. */
  readonly start: number;
  /** For a step that is not `done`: as long as the log shows it running. */
  readonly seconds: number;
  /** Its two places among all beginnings and ends of the run. They order what whole seconds cannot. */
  readonly began: number;
  /** Undefined where the log does not show when it ended, as a plain log never does for a failure. */
  readonly ended?: number | undefined;
  readonly outcome: 'done' | 'failed' | 'unfinished';
}

/** An apply or a destroy. The reads and refreshes of its plan are no steps. */
export interface PrintedRun {
  /** In the order in which they began. */
  readonly steps: readonly PrintedStep[];
  /** Whether the log tells the time, or starts follow from its durations and its order. */
  readonly clock: 'stamped' | 'inferred';
  /** Where the log shows the command with `-parallelism`. */
  readonly parallelism?: number | undefined;
  /** Its beginning or its end is missing. */
  readonly isCutOff?: boolean | undefined;
  /** It was stopped from outside. The steps that this ended are `unfinished`. */
  readonly isInterrupted?: boolean | undefined;
}

export interface PrintedPlan {
  /** A sensitive attribute that changes is in both `differs` and `unknown`, since the text does not tell which. */
  readonly changes: readonly PlannedChange[];
  readonly isDestroy?: boolean | undefined;
  readonly isTargeted?: boolean | undefined;
  /** It lists fewer changes than it counts, or lacks its beginning or its end. */
  readonly isCutOff?: boolean | undefined;
  /** Terraform stopped planning at an error, and printed what it had. */
  readonly isPartial?: boolean | undefined;
  /** It names changes and not their attributes, as `-json` lines do. */
  readonly lacksAttributes?: boolean | undefined;
}

/** What one command printed for one root. */
export interface Printout {
  /** The root's folder or unit, where the log names it. It may start above or below the project's top. */
  readonly folder?: string | undefined;
  /** Set where only the structure was shared, so that the source beside it has its graph and none of its expressions. */
  readonly isRenamed?: boolean | undefined;
  readonly errors: readonly PrintedError[];
  readonly plan?: PrintedPlan | undefined;
  readonly run?: PrintedRun | undefined;
}

/** All that is kept of printed text: addresses, places, actions, attribute names and times. It holds no value. */
export interface Transcript {
  readonly unknotTranscript: 1;
  readonly printouts: readonly Printout[];
}
