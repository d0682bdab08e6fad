import type { FixReport, Place, Summary } from '../../analysis/index.js';
import type { Snapshot } from '../../analysis/sharing/index.js';
import type { Severity } from '../../parser/index.js';

/** Only the files that changed cross to the worker. */
export interface Update extends Omit<Snapshot, 'files' | 'selection'> {
  readonly changed: readonly (readonly [path: string, text: string])[];
  readonly removed: readonly string[];
}

/** Something to show in the editor, at a place in the source as it is, not as it is simulated. */
export interface Mark {
  readonly place: Place;
  readonly kind: Severity | 'cycle' | 'rewritten';
  readonly message: string;
}

export interface FileDiff {
  readonly path: string;
  readonly isNew: boolean;
  readonly text: string;
  /** Each line starts with `+`, `-`, a space, or `@` between hunks. */
  readonly lines: readonly string[];
}

export interface Diagnosed {
  readonly kind: 'diagnosed';
  /** Of the simulated configuration while there is a simulation. */
  readonly summary: Summary;
  readonly roots: readonly string[];
  readonly providers: readonly string[];
  readonly modules: readonly string[];
  readonly marks: readonly Mark[];
  readonly replaceProblem: string | undefined;
  readonly simulation:
    | {
        readonly statusBefore: string;
        readonly fixes: readonly (FixReport | undefined)[];
        readonly diffs: readonly FileDiff[];
      }
    | undefined;
}

export type Result = Diagnosed | { readonly kind: 'empty' } | { readonly kind: 'unusable'; readonly message: string };
