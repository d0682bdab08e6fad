import { EditorView } from '@codemirror/view';
import { toEditorText } from './file-text.js';

let lastArrived = '';

/** The editor drops the carriage returns of what it is given, so the text is noted before it does. */
export const notingPastes = EditorView.domEventObservers({
  paste: ({ clipboardData }) => void (lastArrived = clipboardData?.getData('text/plain') ?? ''),
  drop: ({ dataTransfer }) => void (lastArrived = dataTransfer?.getData('text/plain') ?? ''),
  beforeinput: ({ data }) => void (lastArrived = data ?? lastArrived),
});

/** Text of the editor's with the line ends that it arrived with. Undefined unless it is just what arrived last. */
export function asPasted(text: string): string | undefined {
  if (text.length > lastArrived.length) return undefined;
  return toEditorText(lastArrived) === text.replace(/^\uFEFF/, '') ? lastArrived : undefined;
}
