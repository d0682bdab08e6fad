// The layout of a plan: a sign, and then text whose column tells how deep it stands.

export interface PlanLine {
  /** Empty for a line that does not change. */
  readonly sign: string;
  /** It stays the same where Atlantis has moved the sign to the margin. */
  readonly column: number;
  readonly text: string;
}

const SIGN = /^\s*(?:([+~!.-]|[-+.]\/[-+.]|<=)\s+)?/;

export function planLineOf(line: string): PlanLine {
  const [margin = '', sign = ''] = SIGN.exec(line) ?? [];
  return { sign: sign === '!' ? '~' : sign, column: margin.length, text: line.slice(margin.length) };
}

const COMMENT = / # (?:forces replacement|whitespace changes(?: force replacement)?)$/;

export interface LineEnd {
  /** The last few characters before any comment. A string ends in a quote, so none of them passes for syntax. */
  readonly code: string;
  readonly forces: boolean;
}

export function endOf(text: string): LineEnd {
  const end = text.slice(-120);
  const comment = COMMENT.exec(end);
  return { code: end.slice(0, comment?.index), forces: !!comment?.[0].includes('force') };
}

/** The word that will end the heredoc which this line opens. */
export function heredocOpenedBy(text: string): string | undefined {
  if (!text.includes('<<')) return undefined;
  const [, assigned, alone] = /= <<[-~]?(\w+)$|(?:^|-> )<<[-~]?(EOT_*)$/.exec(endOf(text).code) ?? [];
  return assigned ?? alone;
}

/**
 * The line that ends the heredoc which `lines[at]` opens, or the last one of it where it is cut off. Terraform indents
 * what a plan's heredoc holds, and that may well have a line `EOT`.
 */
export function heredocEnd(
  lines: readonly string[],
  at: number,
  word: string,
  startsOther: (line: string) => boolean,
): number {
  const opening = planLineOf(lines[at] ?? '');
  const isIndented = /<<[-~]/.test(opening.text) && /^\S? {2}/.test(lines[at] ?? '');
  for (let next = at + 1; next < lines.length; next++) {
    const line = lines[next] ?? '';
    const { sign, column, text } = planLineOf(line);
    if (isIndented && column > opening.column) continue;
    if (!sign && text.startsWith(word) && /^(?:,?$| -> | # )/.test(text.slice(word.length))) return next;
    if (isIndented && startsOther(line)) return next - 1;
  }
  return lines.length - 1;
}
