import fc from 'fast-check';

/** Choices that depend only on a seed and on their order. */
export interface Dice {
  readonly below: (limit: number) => number;
  readonly chance: (probability: number) => boolean;
  readonly pick: <T>(choices: readonly T[]) => T;
  /** The text, or nothing. */
  readonly maybe: (text: string, probability?: number) => string;
}

const ROLLS = 1024;

export function diceOf(seed: number): Dice {
  const rolls = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: ROLLS });
  let used = 0;
  const below = (limit: number): number => (rolls[used++ % ROLLS] ?? 0) % limit;
  const chance = (probability: number): boolean => below(1000) < probability * 1000;
  return {
    below,
    chance,
    pick: <T>(choices: readonly T[]) => choices[below(choices.length)] as T,
    maybe: (text, probability = 0.5) => (chance(probability) ? text : ''),
  };
}
