import type { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useRef, type ReactNode } from 'react';
import { useDiagnosed } from '../engine/index.js';
import { useWorkspace } from '../workspace/index.js';
import { createEditorState } from './editor-state.js';
import { rangeOf, showMarks } from './marks.js';

export function focusEditor(): void {
  document.querySelector<HTMLElement>('.cm-content')?.focus();
}

export function Editor(): ReactNode {
  /** The files that were left, each with its own undo history. */
  const left = useRef(new Map<string, { text: string; state: EditorState }>());
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** What the editor holds, to tell its own edits from those made elsewhere. */
  const held = useRef<{ path: string; text: string }>(null);
  const path = useWorkspace((state) => state.activeFile);
  const text = useWorkspace((state) => state.files.get(state.activeFile) ?? '');
  const revealed = useWorkspace((state) => state.revealed);
  const pane = useWorkspace((state) => state.pane);
  const marks = useDiagnosed()?.marks;

  useEffect(() => {
    const view = new EditorView({ parent: host.current ?? undefined });
    [editor.current, held.current] = [view, null];
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    const current = useWorkspace.getState().files.get(path) ?? '';
    if (!view || (held.current?.path === path && held.current.text === current)) return;
    const scroll = held.current?.path === path ? view.scrollDOM.scrollTop : 0;
    if (held.current) left.current.set(held.current.path, { text: held.current.text, state: view.state });
    const earlier = left.current.get(path);
    held.current = { path, text: current };
    view.setState(
      earlier?.text === current
        ? earlier.state
        : createEditorState(path, current, (edited) => (held.current = { path, text: edited })),
    );
    view.scrollDOM.scrollTo(0, scroll);
  }, [path, text]);

  useEffect(() => {
    if (editor.current)
      showMarks(
        editor.current,
        marks?.filter(({ place }) => place.file === path) ?? [],
        revealed?.file === path ? revealed : undefined,
      );
  }, [marks, path, revealed]);

  useEffect(() => {
    const view = editor.current;
    if (!view || revealed?.file !== path) return;
    const { from } = rangeOf(view.state.doc, revealed);
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  }, [revealed, path, pane]);

  return <div className="editor" ref={host} />;
}
