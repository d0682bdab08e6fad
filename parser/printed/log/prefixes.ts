// What CI systems, test runners and mail put before each line. None starts with a space, as a line of a value does.

const DATE = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]`;
const STAMP = String.raw`(?<stamp>(?:${DATE})?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?)`;
const END = '(?: |$)';

/** `source` tells apart the programs whose lines are mixed in one log. */
const PREFIXES = [
  // Jenkins puts two spaces after its time.
  String.raw`(?<stamp>\d\d:\d\d:\d\d) {2}`,
  // GitLab adds the number of the stream.
  String.raw`${STAMP}(?: \d\d[OE][ +]?|${END})`,
  String.raw`\[${STAMP}\]:?${END}`,
  // gh run view --log
  String.raw`(?<source>\w(?:(?!\): )[^\t]){0,200})\t[^\t]{0,200}\t\uFEFF?(?=${DATE})`,
  // Terratest
  String.raw`(?<source>Test\S{0,200}) ${STAMP} \w{1,40}\.go:\d{1,5}:${END}`,
  // Cloud Build
  String.raw`(?<source>Step #\d{1,4})(?: - "[^"]{0,200}")?:${END}`,
  // docker compose, and docker build
  String.raw`(?<source>\w[\w.-]{0,100}) {1,40}\|${END}`,
  String.raw`(?<source>#\d{1,4}) \d{1,6}\.\d{1,3}${END}`,
  String.raw`section_(?:start|end):\d{1,12}:[\w.-]{1,200}(?:\[[\w=,]{1,100}\])?\r?`,
  String.raw`##\[(?:error|warning|group|section|command)\]|\[command\]`,
  // Jenkins names a parallel branch, Maven a level, and Terragrunt a unit.
  String.raw`\[(?!root\])(?<label>[\w./][\w./\\: -]{0,300})\]${END}`,
  String.raw`>${END}|>(?=>)`,
].map((pattern) => new RegExp(pattern, 'y'));

const MOST_PREFIXES = 6;
/** Of those that start with a word or a number. */
const SHORTEST = 4;

export interface Prefixed {
  readonly text: string;
  readonly source: string;
  readonly label: string | undefined;
  readonly stamp: string | undefined;
}

function prefixAt(line: string, at: number): RegExpExecArray | undefined {
  if (at >= line.length || line[at] === ' ' || (line.length - at < SHORTEST && !/[>[]/.test(line))) return undefined;
  for (const pattern of PREFIXES) {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match) return match;
  }
  return undefined;
}

export function takePrefixes(line: string): Prefixed {
  let [at, source] = [0, ''];
  let label: string | undefined;
  let stamp: string | undefined;
  for (let count = 0; count < MOST_PREFIXES; count++) {
    const match = prefixAt(line, at);
    if (!match) break;
    at += match[0].length;
    if (match.groups?.['source']) source += `${match.groups['source']}\t`;
    label = match.groups?.['label'] ?? label;
    // The innermost was taken nearest to Terraform.
    stamp = match.groups?.['stamp'] ?? stamp;
  }
  return { text: line.slice(at), source, label, stamp };
}

/** Since 1970, or since midnight for a time with no date. */
export function secondsOf(stamp: string): number | undefined {
  const dated = /^\d{4}/.test(stamp) ? stamp.replaceAll('/', '-').replace(/ |UTC/, 'T') : `1970-01-01T${stamp}`;
  const zoned = /(?:Z|[+-]\d\d:?\d\d)$/.test(dated) ? dated : `${dated}Z`;
  const milliseconds = Date.parse(zoned.replace(',', '.'));
  return Number.isNaN(milliseconds) ? undefined : milliseconds / 1000;
}
