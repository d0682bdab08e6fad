import type { FileDiff, FixReport, Mended, Place, RootChoice, Summary } from '../../analysis/index.js';
import type { SimulatedStep } from '../../analysis/sharing/index.js';
import type { Severity } from '../../parser/index.js';
import type { LineChange } from './source-lines.js';

/** How many of each the page shows at first. Only their fixes are proved with every edit. */
export const FIRST_CYCLES = 6;
export const FIRST_FINDINGS = 8;

/** A file that was chosen or dropped. */
export interface Picked {
  /** Holds a `/` when the file was found in a folder, and not chosen by itself. */
  readonly path: string;
  readonly file: File;
}

/** Something to show in the editor, at a place in the source as it is, not as it is simulated. */
export interface Mark {
  readonly place: Place;
  readonly kind: Severity | 'cycle' | 'rewritten';
  readonly message: string;
}

export interface Simulated {
  readonly statusBefore: string;
  readonly mended: readonly Mended[];
  /** The commands of a plan's way out, while one of its runs is on show. */
  readonly runs: FixReport['runs'];
  readonly steps: readonly SimulatedStep[];
  readonly diffs: readonly FileDiff[];
  readonly lineChanges: readonly LineChange[];
}

export interface Diagnosed {
  readonly kind: 'diagnosed';
  readonly revision: number;
  /** Of the simulated configuration while there is a simulation. */
  readonly summary: Summary;
  /** The ids of the cycles and findings whose fixes are not in `summary`, and can be asked for. */
  readonly withLaterFixes: readonly string[];
  readonly roots: readonly RootChoice[];
  /** The variable files that `unknot.config.json` names. */
  readonly settingsVarFiles: readonly string[];
  readonly providers: readonly string[];
  readonly modules: readonly string[];
  readonly marks: readonly Mark[];
  readonly replaceProblem: string | undefined;
  /** The addresses to replace or change that name nothing. */
  readonly staleAddresses: readonly string[];
  readonly simulation: Simulated | undefined;
}

export type Result = Diagnosed | { readonly kind: 'empty' } | { readonly kind: 'unusable'; readonly message: string };
