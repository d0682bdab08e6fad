import { editBetween } from '../../analysis/workbench/index.js';

/** The editor holds neither a byte order mark nor carriage returns. */
export const toEditorText = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** Where an offset of the editor's text lies in the file's. */
function offsetInFile(text: string, offset: number): number {
  let position = offset + (text.startsWith('\uFEFF') ? 1 : 0);
  for (let pair = text.indexOf('\r\n'); pair >= 0 && pair < position; pair = text.indexOf('\r\n', pair + 2)) position++;
  return position;
}

/** The file with the editor's change made to it. What was not touched keeps its bytes, mixed line ends included. */
export function withEditorText(text: string, edited: string): string {
  if (!text.includes('\r')) return (text.startsWith('\uFEFF') ? '\uFEFF' : '') + edited;
  const change = editBetween('', toEditorText(text), edited);
  const [start, end] = [offsetInFile(text, change.start), offsetInFile(text, change.end)];
  const lineEnd = /\r\n?|\n/.exec(text.slice(start))?.[0] ?? '\r\n';
  return text.slice(0, start) + change.text.replaceAll('\n', lineEnd) + text.slice(end);
}
