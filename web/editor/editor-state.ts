import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, type Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { inputKind } from '../../parser/index.js';
import { ask } from '../engine/index.js';
import { editFile, placePasted, select, useWorkspace } from '../workspace/index.js';
import { highlighting } from './highlight.js';
import { markedLines } from './marks.js';

/** The editor holds neither a byte order mark nor carriage returns. They are put back as the file had them. */
export const toEditorText = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

function fromEditorText({ doc }: EditorState, before: string): string {
  return (
    (before.startsWith('\uFEFF') ? '\uFEFF' : '') +
    doc.sliceString(0, doc.length, /^[^\n]*\r\n/.test(before) ? '\r\n' : '\n')
  );
}

/** Sends a paste of another kind to a file of its own, so that an error never replaces the configuration. */
function divertPaste(transaction: Transaction): Transaction | readonly Transaction[] {
  if (!transaction.docChanged || !transaction.isUserEvent('input')) return transaction;
  let [inserted, removed] = ['', 0];
  transaction.changes.iterChanges((from, to, _newFrom, _newTo, text) => {
    inserted += text.toString();
    removed += to - from;
  });
  if (inserted.length < 16) return transaction;
  const [before, after] = [transaction.startState.doc.toString(), transaction.newDoc.toString()];
  const replacesAll = removed > before.trim().length / 2 && inputKind(after) !== inputKind(before);
  const place = placePasted(before, replacesAll ? after : inserted, replacesAll);
  if (!place) return transaction;
  queueMicrotask(place);
  return [];
}

async function selectAtCursor(path: string, { doc, selection }: EditorState): Promise<void> {
  const line = doc.lineAt(selection.main.head);
  const found = await ask(async (api) => api.selectionAt(path, line.number, selection.main.head - line.from + 1));
  useWorkspace.setState({ revealed: undefined });
  select(found);
}

export function createEditorState(path: string, text: string, onEdit: (text: string) => void): EditorState {
  return EditorState.create({
    doc: toEditorText(text),
    extensions: [
      lineNumbers(),
      history(),
      search({ top: true }),
      highlighting,
      markedLines,
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      placeholder('Paste HCL, DOT or an Error: Cycle here'),
      EditorView.contentAttributes.of({ 'aria-label': 'Source', tabindex: '0' }),
      // The page opens dropped files; the editor would insert them.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
      EditorState.transactionFilter.of(divertPaste),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged) {
          const edited = fromEditorText(state, useWorkspace.getState().files.get(path) ?? '');
          onEdit(edited);
          editFile(path, edited);
        } else if (
          state.selection.main.empty &&
          transactions.some((transaction) => transaction.isUserEvent('select.pointer'))
        )
          void selectAtCursor(path, state);
      }),
    ],
  });
}
