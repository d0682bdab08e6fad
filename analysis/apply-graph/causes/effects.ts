// What one change passes on.
import { isPending, type PlannedInstance } from '../run.js';

/** A value that is not known yet, one that differs, or merely that something is pending. */
export type Effect = 'unknown' | 'differs' | 'pending';

/** The effect of the instance's change on a reader of one attribute, or of all. Undefined when it has no change. */
export function effectOn(instance: PlannedInstance, attribute: string | undefined): Effect | undefined {
  if (!isPending(instance)) return undefined;
  const isAmong = (names: readonly string[] = []): boolean =>
    attribute === undefined ? names.length > 0 : names.includes(attribute);
  if (isAmong(instance.unknown)) return 'unknown';
  return instance.action === 'create' || isAmong(instance.differs) ? 'differs' : 'pending';
}
