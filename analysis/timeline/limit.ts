// Whether the limit on parallelism held a step back.
import type { PrintedRun } from '../../parser/index.js';
import type { Load } from './load.js';

const DEFAULT_PARALLELISM = 10;

/** Less than this is the time that Terraform takes between two steps. */
export const LEAST_DELAY = 0.5;

/** A slot is free for a moment between two steps, and a step that prints nothing takes one too. */
const LEAST_SHARE_AT_PEAK = 0.6;

/** A step that is known to have been ready before it began. */
export interface Delay {
  readonly ready: number;
  readonly start: number;
  /** Whether it began as another instance of its block ended. Those do not wait for each other. */
  readonly followsOwnBlock: boolean;
}

export interface Limit {
  readonly slots: number;
  /** The command that the log shows, Terraform's default, or only how the steps ran. */
  readonly from: 'command' | 'default' | 'steps';
}

export function isSpentAtPeak({ secondsAtPeak }: Load, { ready, start }: Delay): boolean {
  return secondsAtPeak(start) - secondsAtPeak(ready) >= (start - ready) * LEAST_SHARE_AT_PEAK;
}

/** One delay may as well be a wait that the source has lost since. */
function showsLimit(load: Load, delays: readonly Delay[]): boolean {
  const atPeak = delays.filter((delay) => isSpentAtPeak(load, delay));
  if (atPeak.length * 2 <= delays.length) return false;
  return atPeak.length > 1 || atPeak.some(({ followsOwnBlock }) => followsOwnBlock);
}

/** Undefined where more than the default ran at once, and nothing shows how many more could have. */
export function limitOf({ parallelism }: PrintedRun, load: Load, delays: readonly Delay[]): Limit | undefined {
  const { peak } = load;
  if (parallelism !== undefined && parallelism >= peak) return { slots: parallelism, from: 'command' };
  if (peak !== DEFAULT_PARALLELISM && showsLimit(load, delays)) return { slots: peak, from: 'steps' };
  return peak <= DEFAULT_PARALLELISM ? { slots: DEFAULT_PARALLELISM, from: 'default' } : undefined;
}
