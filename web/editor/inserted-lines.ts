import { EditorView } from '@codemirror/view';

/**
 * Lines that come as typed text, as from dictation or a text expander, go in as a paste does. The browser would lay the
 * editor out several times for each line, and the editor would then read them back.
 */
export const insertedLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    // A line break by itself may be a phone's Enter key.
    if (inputType !== 'insertText' || !cancelable || !data?.includes('\n') || data === '\n') return false;
    // The browser's own selection, since the editor may not have heard of the latest yet.
    const selected = getSelection();
    if (!selected?.rangeCount) return false;
    const range = selected.getRangeAt(0);
    const from = view.posAtDOM(range.startContainer, range.startOffset);
    const to = view.posAtDOM(range.endContainer, range.endOffset);
    const insert = view.state.toText(data);
    const selection = { anchor: from + insert.length };
    view.dispatch({ changes: { from, to, insert }, selection, userEvent: 'input.paste', scrollIntoView: true });
    return true;
  },
});
