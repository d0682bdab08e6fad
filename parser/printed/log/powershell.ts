// Windows PowerShell dresses the first line of standard error up as an error of its own.

const LAST_LINE = /\+ FullyQualifiedErrorId +: NativeCommandError/;
/** `At line:1 char:1`, in any language, or with a script's path. */
const POSITION = /:\d{1,9} \S{1,20} ?: ?\d{1,9}\s*$/;
const PROGRAM = /(?<=^|\s)(?:[^\s:]|:\\){1,300} :(?: |$)/;
/** A console breaks the long ones. */
const MOST_LINES = 12;

export function withoutPowerShell(lines: readonly string[]): readonly string[] {
  const kept: string[] = [];
  const lastWith = (pattern: RegExp): number => {
    const from = Math.max(0, kept.length - MOST_LINES);
    const found = kept.slice(from).findLastIndex((line) => pattern.test(line.slice(0, 1000)));
    return found < 0 ? found : from + found;
  };
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const position = LAST_LINE.test(line) ? lastWith(POSITION) : -1;
    if (position < 0) {
      kept.push(line);
      continue;
    }
    kept.length = position;
    const first = lastWith(PROGRAM);
    if (first >= 0) kept[first] = kept[first]?.replace(PROGRAM, '') ?? '';
    if (!lines[at + 1]?.trim()) at++;
  }
  return kept;
}
