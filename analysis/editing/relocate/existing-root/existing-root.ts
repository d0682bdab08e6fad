import type { Configuration, Module } from '../../../../parser/index.js';
import type { Intake } from './intakes.js';

/** A root that is there before anything moves into it. */
export interface ExistingRoot {
  /** From the first root's folder. */
  readonly folder: string;
  readonly configuration: Configuration;
  readonly module: Module;
  /** What it takes from the first root. */
  readonly takes: readonly Intake[];
  /** What the first root takes from it. */
  readonly gives: readonly Intake[];
}
