import type { PlannedChange } from '../plan/index.js';
import type { ErrorText } from './errors/model.js';
import type { StepAction } from './model.js';

/** A line about one step. */
export interface Progress {
  readonly kind: 'progress';
  readonly stage: 'began' | 'running' | 'done' | 'failed';
  readonly address: string;
  readonly deposed?: string | undefined;
  readonly action: StepAction;
  /** The seconds since it began, as printed. */
  readonly elapsed?: number | undefined;
  /** A value: it only ties errors to steps. */
  readonly id?: string | undefined;
  /** In seconds, from any origin. */
  readonly time?: number | undefined;
  /** Terraform took the time itself, and no buffer has delayed it. */
  readonly isOwnTime?: boolean | undefined;
}

export interface PlanCounts {
  readonly add: number;
  readonly change: number;
  readonly destroy: number;
}

/** One thing that a log says, in text or in JSON. It may hold values, and never leaves this folder. */
export type Statement =
  | Progress
  | { readonly kind: 'command'; readonly parallelism?: number | undefined; readonly isDestroy?: boolean | undefined }
  /** A `-json` command begins, whose command line may have been shown just before. */
  | { readonly kind: 'version' }
  | { readonly kind: 'folder'; readonly folder: string }
  | { readonly kind: 'refresh' }
  | { readonly kind: 'plan'; readonly isPartial?: boolean | undefined }
  | { readonly kind: 'drift'; readonly address: string; readonly isGone: boolean; readonly names: readonly string[] }
  /** Without `change` where it cannot be read. Without its heading, it lacks its module and its key. */
  | {
      readonly kind: 'change';
      readonly change?: PlannedChange | undefined;
      readonly isJson?: boolean | undefined;
      readonly lacksHeading?: boolean | undefined;
    }
  | { readonly kind: 'counts'; readonly counts: PlanCounts; readonly isDestroy?: boolean | undefined }
  | { readonly kind: 'targeted' }
  | { readonly kind: 'destroying' }
  | { readonly kind: 'interrupted' }
  /** The last words of `plan`, which `apply` does not print. */
  | { readonly kind: 'planned' }
  | { readonly kind: 'applied'; readonly isDestroy: boolean; readonly steps: number }
  /** `isLastResort`: a wrapper's complaint, which counts only where the text has no other error. */
  | { readonly kind: 'error'; readonly error: ErrorText; readonly isLastResort?: boolean | undefined }
  | { readonly kind: 'cycle'; readonly members: readonly string[] };

/** What was read from some lines, and the first line after them. */
export interface Reading {
  readonly statements: readonly Statement[];
  readonly next: number;
}
