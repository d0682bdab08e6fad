import type { Span } from '../../../parser/index.js';
import type { PlannedInstance } from '../run.js';
import type { Source } from './sources.js';

/** An argument of a planned instance, and what its value is made from. */
export interface TracedArgument {
  readonly name: string;
  readonly span: Span | undefined;
  readonly sources: readonly Source[];
}

/** Undefined for an argument that the block does not set. */
export type ArgumentTracer = (instance: PlannedInstance, name: string) => TracedArgument | undefined;

/** Is traced like an argument. */
export const TRIGGERS = 'replace_triggered_by';
