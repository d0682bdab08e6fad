import type { Span } from '../../../parser/index.js';
import type { PlannedInstance } from '../run.js';
import { isUnknownChange, type Source } from './sources.js';

/** An argument of a planned instance, and what its value is made from. */
export interface TracedArgument {
  readonly name: string;
  readonly span: Span | undefined;
  readonly sources: readonly Source[];
  /** It was traced by references alone, so a literal in it may be what has changed. */
  readonly hidesLiterals?: boolean;
  /** No reference explains why it is unknown, so the cause need not be among its sources. */
  readonly isGuess?: boolean;
  /** `ignore_changes` names a part of it, which may be all that is unknown. */
  readonly hasIgnoredPart?: boolean;
}

/** Undefined for an argument that the block does not set. */
export type ArgumentTracer = (instance: PlannedInstance, name: string) => TracedArgument | undefined;

/** Is traced like an argument. */
export const TRIGGERS = 'replace_triggered_by';

/** Whether it is unknown in a part that bears on the change. */
export function countsAsUnknown({ unknown, forcedByKnownPart }: PlannedInstance, name: string): boolean {
  return !!unknown?.includes(name) && !forcedByKnownPart?.includes(name);
}

/** Whether the argument brings the change about by being unknown, and none of these sources is. */
export function isUnknownUnexplained(instance: PlannedInstance, name: string, sources: readonly Source[]): boolean {
  const isDeciding = instance.action === 'read' || !!instance.forcedBy?.includes(name);
  const explains = (source: Source): boolean => isUnknownChange(source) || source.kind === 'volatile';
  return isDeciding && countsAsUnknown(instance, name) && !sources.some(explains);
}
