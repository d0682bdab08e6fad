import type { TimedStep } from '../../diagnosis/index.js';

export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** When any of the steps ran, which come in the order of their start. A pause under `least` is not told. */
export function stretchesOf(steps: readonly TimedStep[], least: number): Stretch[] {
  const stretches: { start: number; end: number }[] = [];
  for (const { start, seconds } of steps) {
    const last = stretches.at(-1);
    if (last && start - last.end < least) last.end = Math.max(last.end, start + seconds);
    else stretches.push({ start, end: start + seconds });
  }
  return stretches;
}
