/** The comments at the top of a file, up to its first code. */
const HEADER = /^\uFEFF?(\s+|(#|\/\/).*|\/\*[^]*?\*\/){0,200}/;

const MARK =
  /@generated\b|\bauto-?generated?\b|\b(automatically|machine)[ -]generated\b|\bdo not (manually )?(edit|modify)\b|\b(this (file|code) (is|was|has been)|code|file|__)\s*generated\b|^\W*generated (by|from|automatically|with)\b/im;

/** Whether the comments that open the file say that a tool writes it, and would write over an edit. */
export function isGenerated(text: string): boolean {
  return MARK.test(HEADER.exec(text)?.[0] ?? '');
}
