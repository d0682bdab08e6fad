// Writes pieces of Markdown that are whole in themselves, so that a report can be made shorter without being cut.
import { codeSpan, splitCode, type Location } from '../../parser/index.js';
import { where } from './wording.js';

/** How much of each thing is written. */
export interface Room {
  /** Of one list. */
  readonly entries: number;
  /** The characters of a name or a sentence. */
  readonly text: number;
  /** The characters of a script, which is given whole or not at all. */
  readonly block: number;
}

export interface MarkdownPen {
  readonly room: Room;
  /** Inline code that no name can break out of. */
  readonly code: (text: string) => string;
  readonly prose: (text: string) => string;
  readonly at: (location: Pick<Location, 'file' | 'line'> | undefined) => string;
  readonly bullets: (lines: readonly string[]) => string[];
  readonly section: (title: string, lines: readonly string[]) => string[];
  readonly codeBlock: (text: string) => string;
}

const AMPLE: Room = { entries: 50, text: 5000, block: Infinity };

/** The last one makes any report short. */
const TIGHTER: readonly Room[] = [50, 40, 32, 25, 20, 16, 12, 9, 6, 4, 2, 1].map((entries) => ({
  entries,
  text: Math.min(1500, entries * 250),
  block: entries * 400,
}));

const SHORTENED = '_Shortened to fit a comment. `unknot check --json` has all of it._';

/** Spaces stay, since they count in a key. */
export const oneLine = (text: string): string =>
  text.replace(/[\t-\r\u2028\u2029]+/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');

export function clipped(text: string, room: Room): string {
  return text.length > room.text ? `${text.slice(0, room.text).replace(/\p{Cs}$/u, '')}…` : text;
}

function penWith(room: Room): MarkdownPen {
  const code = (text: string): string => (text ? codeSpan(oneLine(clipped(text, room))) : '');
  const bullets = (lines: readonly string[]): string[] => {
    const rest = lines.length - room.entries;
    const shown = [...lines.slice(0, room.entries), ...(rest > 0 ? [`and ${rest} more`] : [])];
    return shown.length ? [shown.map((line) => `- ${line}`).join('\n')] : [];
  };
  return {
    room,
    code,
    bullets,
    prose: (text) =>
      splitCode(clipped(text, room))
        .map((part, i) => (i % 2 ? code(part) : oneLine(part).replace(/[\\`*_[\]<>&|~#@!]/g, '\\$&')))
        .join(''),
    at: (location) => (location ? ` (${code(where(location))})` : ''),
    section: (title, lines) => (lines.length ? [`### ${title}`, ...bullets(lines)] : []),
    codeBlock: (text) =>
      text.length > room.block ? '_Too long for a comment, and left out._' : text.replace(/^(?=.)/gm, '    '),
  };
}

/** Writes the paragraphs with less and less room, until they take at most `mostBytes`, and so as many characters. */
export function fitted(mostBytes: number, write: (pen: MarkdownPen) => string[]): string {
  const fits = (text: string): boolean => new TextEncoder().encode(text).length <= mostBytes;
  let text = `${write(penWith(AMPLE)).join('\n\n')}\n`;
  for (const room of TIGHTER) {
    if (fits(text)) break;
    text = `${[...write(penWith(room)), SHORTENED].join('\n\n')}\n`;
  }
  return text;
}
