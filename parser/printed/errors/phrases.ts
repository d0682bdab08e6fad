/** Finds any of the phrases, in any case. `…` stands for a few words, and the rest is a pattern. */
export function anyOf(...phrases: readonly string[]): RegExp {
  return new RegExp(phrases.map((phrase) => phrase.replaceAll('…', '.{0,200}')).join('|'), 'i');
}
