import { defaultKeymap } from '@codemirror/commands';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder, type KeyBinding, type ViewUpdate } from '@codemirror/view';
import { isKeptOutput, looksLikeSchemas } from '../../analysis/index.js';
import { editBetween, type Stroke } from '../../analysis/workbench/index.js';
import { holdsValues, inputKind, isConfigurationPath } from '../../parser/index.js';
import { ask } from '../engine/index.js';
import { openPasted } from '../session/index.js';
import { needsReading, placePasted, redo, select, typeText, undo, useWorkspace } from '../workspace/index.js';
import { asPasted, notingPastes } from './clipboard.js';
import { toEditorText, withEditorText } from './file-text.js';
import { highlighting } from './highlight.js';
import { insertedLines } from './inserted-lines.js';
import { markedLines } from './marks.js';

/** Shorter input is typing, however it arrives. */
const SHORTEST_PASTE = 16;
/** Keys that follow each other within this time are one step of Undo. */
const TYPING_PAUSE = 1000;

let lastKeyTime = -Infinity;

/** The editor has no history of its own, so that there is one Undo for everything. */
const HISTORY_KEYS: readonly KeyBinding[] = [
  { key: 'Mod-z', run: () => (undo(), true) },
  { key: 'Mod-Shift-z', run: () => (redo(), true) },
  { key: 'Mod-y', run: () => (redo(), true) },
];

function changeOf({ changes }: Pick<Transaction, 'changes'>): { inserted: string; removed: number } {
  let [inserted, removed] = ['', 0];
  changes.iterChanges((from, to, _newFrom, _newTo, text) => {
    inserted += text.toString();
    removed += to - from;
  });
  return { inserted, removed };
}

/** Sends a paste of another kind to a file of its own, so that an error never replaces the configuration. */
function divertPaste(transaction: Transaction): Transaction | readonly Transaction[] {
  if (!transaction.docChanged || !transaction.isUserEvent('input')) return transaction;
  const { inserted, removed } = changeOf(transaction);
  if (inserted.length < SHORTEST_PASTE) return transaction;
  const [before, after] = [transaction.startState.doc.toString(), transaction.newDoc.toString()];
  // The browser may report a replacement of everything as one of only the part that differs.
  const replacesAll =
    removed > before.trim().length / 2 && (inputKind(after) !== inputKind(before) || isKeptOutput(inputKind(after)));
  const pasted = replacesAll ? after : inserted;
  // In a block or a template, such words are the user's own.
  const isAlone = isConfigurationPath(useWorkspace.getState().activeFile) && after.trim() === pasted.trim();
  const hasValues = holdsValues(inputKind(inserted)) || holdsValues(inputKind(after)) || needsReading(pasted, isAlone);
  if (hasValues || looksLikeSchemas(inserted)) {
    queueMicrotask(() => openPasted(pasted));
    return [];
  }
  const place = placePasted(before, asPasted(pasted) ?? pasted, replacesAll);
  if (!place) return transaction;
  queueMicrotask(place);
  return [];
}

function strokeOf(update: ViewUpdate): Stroke {
  const { inserted, removed } = changeOf(update);
  const isKey = inserted.length < SHORTEST_PASTE && removed < SHORTEST_PASTE;
  const follows = performance.now() - lastKeyTime < TYPING_PAUSE;
  lastKeyTime = isKey ? performance.now() : -Infinity;
  if (isKey) return follows ? 'continues' : 'starts';
  const { doc, selection } = update.startState;
  const wasAllSelected = selection.main.to - selection.main.from === doc.length;
  return wasAllSelected || removed >= doc.toString().trim().length ? 'replaces' : 'starts';
}

async function selectAtCursor(path: string, { doc, selection }: EditorState): Promise<void> {
  const line = doc.lineAt(selection.main.head);
  const found = await ask(async (api) => api.selectionAt(path, line.number, selection.main.head - line.from + 1));
  useWorkspace.setState({ revealed: undefined });
  select(found);
}

/** Brings the editor up to a text that changed elsewhere, and keeps the place in it. */
export function showText(view: EditorView, text: string): void {
  const { start, end, text: insert } = editBetween('', view.state.doc.toString(), toEditorText(text));
  const follow = view.hasFocus && insert.length < view.state.doc.length;
  view.dispatch({
    changes: { from: start, to: end, insert },
    annotations: Transaction.remote.of(true),
    ...(follow ? { selection: { anchor: start + insert.length }, scrollIntoView: true } : {}),
  });
}

/** A paste that is the whole file keeps its own line ends, unless the file was opened and so has some already. */
function fileTextOf(path: string, shown: string): string {
  const { files, opened, origin } = useWorkspace.getState();
  const wasOpened = origin !== 'typed' && opened.has(path);
  const pasted = !wasOpened && shown.includes('\n') ? asPasted(shown) : undefined;
  return pasted ?? withEditorText(files.get(path) ?? '', shown);
}

export function createEditorState(path: string, text: string, onEdit: (text: string) => void): EditorState {
  const onUpdate = (update: ViewUpdate): void => {
    const { docChanged, state, transactions } = update;
    if (transactions.some((transaction) => transaction.annotation(Transaction.remote))) return;
    if (docChanged) {
      const edited = fileTextOf(path, state.doc.toString());
      onEdit(edited);
      typeText(path, edited, strokeOf(update));
    } else if (state.selection.main.empty && transactions.some((each) => each.isUserEvent('select.pointer')))
      void selectAtCursor(path, state);
  };
  return EditorState.create({
    doc: toEditorText(text),
    extensions: [
      lineNumbers(),
      search({ top: true }),
      highlighting,
      markedLines,
      insertedLines,
      notingPastes,
      keymap.of([...HISTORY_KEYS, ...defaultKeymap, ...searchKeymap]),
      placeholder('Paste HCL, an error, a plan or a log'),
      EditorView.contentAttributes.of({ 'aria-label': 'Source', tabindex: '0' }),
      // The page opens dropped files; the editor would insert them.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
      EditorState.transactionFilter.of(divertPaste),
      EditorView.updateListener.of(onUpdate),
    ],
  });
}
