import type { PrintedStep, StepAction } from '../../../parser/index.js';
import type { Cut } from '../options.js';
import type { FixReport, Place } from '../report.js';

export interface SuspectReport {
  /** What `fixesOf` takes. */
  readonly id: string;
  readonly address: string;
  /** When it ran, and what it shares with the failed step. */
  readonly sentence: string;
  readonly fixes: readonly FixReport[];
}

/** Why a log's step may have failed. */
export interface Suspicion {
  readonly suspects: readonly string[];
  readonly leads: readonly SuspectReport[];
  /** What was not done when it began, and the source has ordered with it since. */
  readonly nowOrdered: readonly string[];
}

export interface TimedStep {
  readonly address: string;
  readonly deposed?: string;
  readonly action: StepAction;
  readonly start: number;
  readonly seconds: number;
  readonly outcome: PrintedStep['outcome'];
  /** Its node in the graph, where the source has it. */
  readonly node?: string;
  readonly isCritical?: true;
  /** For how long it was ready, and only the limit on parallelism held it back. */
  readonly held?: number;
}

/** One entry of a `depends_on`, and what it cost this run. */
export interface TimedWait {
  readonly from: string;
  readonly to: string;
  /** How much shorter the run is without it. */
  readonly seconds: number;
  readonly location?: Place;
  /** The what-if that simulates the run without it. */
  readonly cuts: readonly Cut[];
  /** Who waits for what. */
  readonly sentence?: string;
  /** Why the entry may be needed, where something is known of that. */
  readonly caution?: string;
}

export interface TimelineReport {
  readonly seconds: number;
  /** One line: how long it took, and where most of that went. */
  readonly headline: string;
  /** What qualifies the figures, such as that starts are inferred, or that parallelism held steps back. */
  readonly notes: readonly string[];
  readonly isDestroy: boolean;
  readonly areStartsInferred: boolean;
  /** In the order in which they began. */
  readonly steps: readonly TimedStep[];
  /** Addresses, first step first. */
  readonly criticalPath: readonly string[];
  /** Set where there is no source, so that the path only follows which step ended just before the next began. */
  readonly isPathInferred?: true;
  /** Most seconds first. */
  readonly dependsOn: readonly TimedWait[];
  /** Set where a what-if cuts edges: `seconds` and `steps` are then simulated, and this is how long the run took. */
  readonly actualSeconds?: number;
}
