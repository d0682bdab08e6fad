import type { FixReport, Place, Summary } from '../../analysis/index.js';
import type { Choices, SimulatedStep } from '../../analysis/sharing/index.js';
import type { Severity } from '../../parser/index.js';

/** Only the files that changed cross to the worker. */
export interface Update extends Choices {
  readonly revision: number;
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

export interface Simulated {
  readonly statusBefore: string;
  /** The commands of a plan's way out, while one of its runs is on show. */
  readonly runs: FixReport['runs'];
  readonly steps: readonly SimulatedStep[];
  readonly diffs: readonly FileDiff[];
}

export interface Diagnosed {
  readonly kind: 'diagnosed';
  readonly revision: number;
  /** Of the simulated configuration while there is a simulation. */
  readonly summary: Summary;
  readonly roots: readonly string[];
  readonly providers: readonly string[];
  readonly modules: readonly string[];
  readonly marks: readonly Mark[];
  readonly replaceProblem: string | undefined;
  /** The addresses to replace or change that name nothing. */
  readonly staleAddresses: readonly string[];
  readonly simulation: Simulated | undefined;
}

export type Result = Diagnosed | { readonly kind: 'empty' } | { readonly kind: 'unusable'; readonly message: string };
