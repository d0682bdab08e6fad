// From a log to the lines that each program in it printed.
import { withoutColours } from '../../source/index.js';
import { otherPrefixOf } from './other-prefix.js';
import { withoutPowerShell } from './powershell.js';
import { secondsOf, takePrefixes } from './prefixes.js';
import { readTerragruntLine, unitFolder } from './terragrunt.js';
import { unwrap } from './unwrap.js';

export interface Stream {
  readonly folder: string | undefined;
  /** No prefix says whose lines these are, so they may repeat another stream's. */
  readonly isUnnamed: boolean;
  /** Without colours, prefixes and spaces at the end. A box is drawn with `╷`, `│` and `╵`. */
  readonly lines: string[];
  /** The time before each line that has one. */
  readonly stamps: (string | undefined)[];
  /** The lines that Terragrunt logged as errors of its own. */
  readonly complaints: Set<number>;
}

/** As UTF-8 comes out when it is read as Windows-1252, Latin-1, or code page 437 or 850. */
const BOX_PARTS: readonly (readonly [RegExp, string])[] = [
  [/^(\s{0,40})(?:â•·|â\x95·|Γò╖|ÔòÀ)/, '$1╷'],
  [/^(\s{0,40})(?:â•µ|â\x95µ|Γò╡|ÔòÁ)/, '$1╵'],
  [/^(\s{0,40})(?:â”‚|â\x94\x82|Γöé|Ôöé|(?:[|¦]|\?{1,3}|\uFFFD{1,3})(?= |$))/, '$1│'],
];
const MAY_BE_BOX = /^\s{0,40}[âΓÔ|¦?\uFFFD]/;
const FLAT_BOX = /^\s{0,40}(?:╷ {0,3})?(?:│ )?(?:Error|Warning): [^│]*│ {1,3}│/;

/** An action that wraps Terraform says all of its output again in these. */
const REPEAT = /^(?:::debug::|##\[debug\]|::set-output name=\w{1,40}::)(?:std(?:out|err): )?/;
const ANNOTATION = /^::(?:error|warning|notice|group)(?: [^:]{0,500})?::/;
// eslint-disable-next-line no-control-regex
const JENKINS_NOTE = /\x1b\[8mha:[\w+/=]*/g;
const TELLING_REMARK = /^Running command: |dependency cycle|detected no outputs|Error: /;
/** Other programs that run Terraform log all of its output as remarks. */
const LOGGED_STEP = /level=(?:debug|info) msg="?\S{1,500}: (?:Creating|Modifying|Destroying|Still \w{1,12})\.\.\./;
const OUTPUT_HEREDOC = /^[\w-]{1,200} = <<(EOT_*)\s*$/;
const ENTITIES: Readonly<Record<string, string>> = { quot: '"', '#34': '"', '#39': "'", lt: '<', gt: '>', amp: '&' };

function countOf(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}

function splitLines(text: string): string[] {
  let plain = withoutColours(text.replace(JENKINS_NOTE, ''))
    .replaceAll('\uFEFF', '')
    .replaceAll('\u00A0', ' ')
    .replaceAll('\r\n', '\n');
  if (/(?:resource|data) &(?:quot|#34);/.test(plain))
    plain = plain.replace(/&(quot|#34|#39|lt|gt|amp);/g, (_, name: string) => ENTITIES[name] ?? '');
  // Among other line ends, a lone CR is part of a value or of a progress bar.
  if (countOf(plain, '\r') > countOf(plain, '\n')) plain = plain.replaceAll('\r', '\n');
  const isDoubled = plain.includes('\n\n\n\n') && !/[^\n]\n[^\n]/.test(plain);
  if (isDoubled) plain = plain.replaceAll('\n\n', '\n');
  return plain.replace(/\n{3,}/g, '\n\n').split('\n');
}

function withPlainBox(line: string): string {
  return MAY_BE_BOX.test(line) ? BOX_PARTS.reduce((text, [part, drawn]) => text.replace(part, drawn), line) : line;
}

function addLine(stream: Stream, line: string, stamp: string | undefined): void {
  const text = withPlainBox(line.trimEnd());
  if (!text && !stream.lines.at(-1)) return;
  if (stamp) stream.stamps[stream.lines.length] = stamp;
  if (!FLAT_BOX.test(text)) stream.lines.push(text);
  else for (const part of text.split(/(?=[│╵╷])/)) stream.lines.push(part.trim());
}

function withoutOtherPrefix(stream: Stream): Stream {
  const prefix = otherPrefixOf(stream.lines);
  return prefix ? { ...stream, lines: stream.lines.map((line) => withPlainBox(line.replace(prefix, ''))) } : stream;
}

function unescapeCommand(message: string): string[] {
  return message.replaceAll('%0D', '').replaceAll('%25', '%').split('%0A');
}

/** `readsRepeats` is for a text that has nothing else. */
export function streamsOf(text: string, readsRepeats: boolean): Stream[] {
  const streams = new Map<string, Stream>();
  const streamOf = (source: string, unit: string | undefined): Stream => {
    const folder = unit === undefined ? undefined : unitFolder(unit);
    const key = folder ? `${source}\n${folder}` : source;
    const stream = streams.get(key) ?? { folder, isUnnamed: !key, lines: [], stamps: [], complaints: new Set() };
    streams.set(key, stream);
    return stream;
  };

  const lines = splitLines(text);
  const logsOutput = LOGGED_STEP.test(text);
  let heredoc: { readonly source: string; readonly word: string } | undefined;
  for (const line of unwrap(text.includes('NativeCommandError') ? withoutPowerShell(lines) : lines)) {
    const { text: rest, source, label, stamp } = takePrefixes(line);
    const logged = readTerragruntLine(rest);
    // A line of an output's heredoc may look like another program's, and must not open a stream.
    const isInHeredoc = !!heredoc && source.startsWith(heredoc.source);
    const isPlain = !logged && label === undefined;
    if (isInHeredoc && !(isPlain && source === heredoc?.source)) continue;
    const word = isPlain && !heredoc ? OUTPUT_HEREDOC.exec(rest)?.[1] : undefined;
    if (word) heredoc = { source, word };
    else if (isInHeredoc && rest.trim() === heredoc?.word) heredoc = undefined;
    if (logged) {
      // Its remarks come between the lines of Terraform's. The oldest releases logged errors as remarks too.
      const isOutput = logsOutput && logged.unit === undefined;
      if (logged.level === 'remark' && !isOutput && !TELLING_REMARK.test(logged.message)) continue;
      const stream = streamOf(source, logged.level === 'remark' ? undefined : logged.unit);
      if (logged.level === 'error') stream.complaints.add(stream.lines.length);
      const message = withoutColours(logged.message).replace(/\n$/, '');
      for (const part of message.split('\n')) addLine(stream, part, logged.stamp ?? stamp);
      continue;
    }
    const stream = label?.includes('/') ? streamOf(source, label) : streamOf(source + (label ?? ''), undefined);
    const repeat = REPEAT.exec(rest);
    if (repeat && !readsRepeats) continue;
    const command = repeat ?? ANNOTATION.exec(rest);
    if (!command) addLine(stream, rest, stamp);
    else for (const part of unescapeCommand(rest.slice(command[0].length))) addLine(stream, part, stamp);
  }
  return [...streams.values()].map(withoutOtherPrefix);
}

export function timeAt({ stamps }: Stream, at: number): number | undefined {
  const stamp = stamps[at];
  return stamp === undefined ? undefined : secondsOf(stamp);
}
