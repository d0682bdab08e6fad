// A text's paths and the project's may start in different folders, so they are matched by their ends.

const stepsOf = (path: string): string[] => path.split(/[\\/]/).filter((step) => !['', '.', '..'].includes(step));

/** How many of their last steps two paths share, or 0 unless one is the end of the other. */
export function sharedEnd(printed: string, path: string): number {
  const [a, b] = [stepsOf(printed).reverse(), stepsOf(path).reverse()];
  const length = Math.min(a.length, b.length);
  return a.slice(0, length).every((step, i) => step === b[i]) ? length : 0;
}

/** The items with the highest score above 0. */
export function bestOf<T>(items: readonly T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best ? items.filter((_, i) => scores[i] === best) : [];
}
