import { styleText } from 'node:util';
import { splitCode } from '../analysis/index.js';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export interface Pen {
  readonly paint: (style: Style, text: string) => string;
  /** Text with code between backticks. */
  readonly prose: (text: string) => string;
  /** The same, for a sentence in which addresses may be shortened. */
  readonly brief: (text: string) => string;
}

/** Source is printed, so it must not be able to send the terminal commands. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function penFor(stream: NodeJS.WriteStream): Pen {
  const { NO_COLOR, FORCE_COLOR = '0', TERM } = process.env;
  const hasColour = !NO_COLOR && (FORCE_COLOR !== '0' || (stream.isTTY && TERM !== 'dumb'));
  const paint: Pen['paint'] = (style, text) => (hasColour ? styleText(style, text, { validateStream: false }) : text);
  const prose: Pen['prose'] = (text) =>
    hasColour
      ? splitCode(printable(text))
          .map((part, i) => (i % 2 ? paint('cyan', part) : part))
          .join('')
      : printable(text);
  return { paint, prose, brief: prose };
}
