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

const AFTER_WORD = /^(?:,?$| -> | # )/;

/** Where a paste has lost its indentation, it is the last `EOT` before the next heredoc or the end of the resource. */
function flatHeredocEnd(lines: readonly string[], at: number, word: string): number {
  let [depth, end] = [1, lines.length - 1];
  for (let next = at + 1; next < lines.length; next++) {
    const line = lines[next] ?? '';
    const opened = heredocOpenedBy(planLineOf(line).text);
    if (depth <= 0 && (opened || (line === '}' && !lines[next + 1]))) break;
    if (opened === word) depth++;
    else if (line.startsWith(word) && AFTER_WORD.test(line.slice(word.length)) && --depth <= 0) end = next;
  }
  return end;
}

/**
 * The line that ends the heredoc which `lines[at]` opens, or the last one of it where it is cut off. Terraform indents
 * what a plan's heredoc holds, and that may well have a line `EOT`. Among the outputs, it indents it no further than its name.
 */
export function heredocEnd(
  lines: readonly string[],
  at: number,
  word: string,
  startsOther: (line: string) => boolean,
): number {
  const opening = planLineOf(lines[at] ?? '');
  const isIndented = /<<[-~]/.test(opening.text) && /^\S? {2}/.test(lines[at] ?? '');
  if (opening.sign && !isIndented && opening.text.includes('<<-')) return flatHeredocEnd(lines, at, word);
  // Only a value that changes has more to say on its last line, and only an element a comma.
  const isElement = opening.text.startsWith('<<');
  const ending = opening.sign ? AFTER_WORD : isElement ? /^,?$/ : /^$/;
  for (let next = at + 1; next < lines.length; next++) {
    const line = lines[next] ?? '';
    const { sign, column, text } = planLineOf(line);
    if (isIndented && column > opening.column) continue;
    if (!sign && text.startsWith(word) && ending.test(text.slice(word.length))) return next;
    if (isIndented && column < opening.column && startsOther(line)) return next - 1;
  }
  return lines.length - 1;
}
