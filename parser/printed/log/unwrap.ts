// A terminal breaks every long line at one column, wherever that falls.

const NARROWEST = 40;
const WIDEST = 400;

const STEP = String.raw`[\w-]+\.[\w-][^:]*: [A-Z]`;
const OPENING = String.raw`[│╷╵]|\{"|(?:Error|Warning|Plan): |\[?\d\d:\d\d:\d\d|\[?\d{4}-\d\d-\d\dT|time=`;
const PLAN_LINE = String.raw` {2,}(?:[+~#-] |<= |[\w"-]+ += |resource ")|[+-]/[+-] | <= | [#.] \w`;

/** A line that Terraform does not break by itself. */
const UNBROKEN = new RegExp(String.raw`^(?:${OPENING}|${PLAN_LINE}|[\w-]+\.[\w-]| +(?:with|on|\d+:) | {8})`);
const OWN_LINE = new RegExp(
  String.raw`^(?:$|${OPENING}|${PLAN_LINE}|${STEP}| {4,}(?:[\])}]|EOT)| {8,}[^\s=]| +(?:on \S+ line |\d+: )|[\x60<]{3}|\* )`,
);

const isUsualWidth = (width: number): boolean => width % 10 === 0 || width === 72 || width === 132;

/** Some consoles fill every line with spaces. Terraform does so only before `=`. */
const isFilled = (line: string, next: string): boolean => !line.endsWith('  ') || /^ *= /.test(next);

function wrappingWidth(lines: readonly string[]): number | undefined {
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 0);
  if (width < NARROWEST || width > WIDEST) return undefined;
  let breaks = 0;
  lines.forEach((line, at) => {
    const next = lines[at + 1] ?? '';
    if (line.length === width && isFilled(line, next) && UNBROKEN.test(line) && !OWN_LINE.test(next)) breaks++;
  });
  return breaks >= (isUsualWidth(width) ? 1 : 2) ? width : undefined;
}

/** The end of a long address looks like a whole one, so the line before it decides. */
const endsInAddress = (line: string): boolean => /^[\w-]+\.[^:]*$/.test(line) && !line.includes(' ');

export function unwrap(lines: readonly string[]): readonly string[] {
  const width = wrappingWidth(lines);
  if (!width) return lines;
  const whole: string[] = [];
  let [pending, first] = ['', ''];
  lines.forEach((line, at) => {
    const next = lines[at + 1] ?? '';
    first ||= line;
    // Copying drops a space at the end of a line.
    const lostSpace = line.length === width - 1 && !first.startsWith('│') && UNBROKEN.test(first);
    const isFull = (line.length === width && isFilled(line, next)) || lostSpace;
    const goesOn = first.startsWith('{"') ? !next.startsWith('{"@') : !OWN_LINE.test(next) || endsInAddress(line);
    if (isFull && next && goesOn) {
      pending += line.padEnd(width);
      return;
    }
    whole.push(pending + line);
    [pending, first] = ['', ''];
  });
  return whole;
}
