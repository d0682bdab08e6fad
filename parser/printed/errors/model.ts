import type { StepAction } from '../model.js';

export interface PrintedPlace {
  readonly file: string;
  readonly line: number;
}

/** An error as it was printed, without its box, colours and prefixes. It holds values, and never leaves this folder. */
export interface ErrorText {
  /** What follows `Error: `, on one line. For Terragrunt's own errors, the message. */
  readonly summary: string;
  /** All below it but the place and the excerpt. Its lines are as they were wrapped. */
  readonly detail: string;
  /** From `with ADDRESS,`, or the field `address`. */
  readonly address?: string | undefined;
  readonly place?: PrintedPlace | undefined;
  /** What follows `on FILE line N, in `, such as `resource "aws_vpc" "main"`. */
  readonly context?: string | undefined;
  /** The lines of source, and the notes on their values. */
  readonly excerpt?: string | undefined;
  /** What the log shows was being done to `address`. */
  readonly action?: StepAction | undefined;
}

/** Why a step of an apply failed. The last says nothing more than that. */
export const REFUSALS = [
  'not-found',
  'not-enabled',
  'not-permitted',
  'not-ready',
  'in-use',
  'already-exists',
  'concurrent-change',
  'timed-out',
  'provisioner-failed',
  'step-failed',
] as const;

/** Links store these, so none is ever renamed or removed. */
export const ERROR_CAUSES = [
  'cycle',
  'self-reference',
  'move-cycle',
  'unit-cycle',
  'unknown-count',
  'unknown-import',
  'inconsistent-plan',
  'inconsistent-function',
  'missing-file',
  'provider-unconfigured',
  'provider-on-localhost',
  'provider-removed',
  'missing-output',
  'missing-state',
  'unit-without-outputs',
  'unread-dependency',
  'empty-lookup',
  'missing-crd',
  ...REFUSALS,
  'other',
  'interrupted',
] as const;

export type Refusal = (typeof REFUSALS)[number];

export type ErrorCause = (typeof ERROR_CAUSES)[number];

export const isRefusal = (cause: ErrorCause): boolean => REFUSALS.some((refusal) => refusal === cause);

/** An error without its message, which may quote values. */
export interface PrintedError {
  readonly cause: ErrorCause;
  readonly address?: string | undefined;
  readonly place?: PrintedPlace | undefined;
  readonly action?: StepAction | undefined;
  /** The address, inside its module, of the block that holds `place`: `aws_vpc.main`, `local.x`, `dependency.vpc`. */
  readonly block?: string | undefined;
  /** `count` or `for_each`, the top-level attribute whose plan changed, or the output that is missing. */
  readonly attribute?: string | undefined;
  /** The function that failed. */
  readonly call?: string | undefined;
  /** A provider's short name. */
  readonly provider?: string | undefined;
  /** For `move-cycle`: where the `moved` blocks are. */
  readonly moves?: readonly PrintedPlace[] | undefined;
  /** The folder of the Terragrunt unit that has the `dependency` block, as printed. */
  readonly unit?: string | undefined;
  /** The folders of the units on a loop, or of the one that has no outputs, as printed. */
  readonly units?: readonly string[] | undefined;
  /** For `cycle`: the node ids, in no order. */
  readonly members?: readonly string[] | undefined;
  /** The other objects of the run whose id the message quotes. */
  readonly mentions?: readonly string[] | undefined;
}
