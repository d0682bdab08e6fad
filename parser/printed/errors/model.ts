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

export const ERROR_CAUSES = ['cycle', 'other'] as const;

export type ErrorCause = (typeof ERROR_CAUSES)[number];

/** An error without its message, which may quote values. */
export interface PrintedError {
  readonly cause: ErrorCause;
  readonly address?: string | undefined;
  readonly place?: PrintedPlace | undefined;
  readonly action?: StepAction | undefined;
  /** For `cycle`: the node ids, in no order. */
  readonly members?: readonly string[] | undefined;
  /** The other objects of the run whose id the message quotes. */
  readonly mentions?: readonly string[] | undefined;
}
