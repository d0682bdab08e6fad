import { printable } from './terminal.js';

const ERASE_LINE = '\r\u001b[K';

/** One line that is rewritten, on a terminal only. An empty text takes it away. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(ERASE_LINE + printable(text).slice(0, (stderr.columns || 80) - 1));
}
