import { EditorView } from '@codemirror/view';
import { useEffect, useRef, type ReactNode } from 'react';
import { useDiagnosed, useEngine } from '../engine/index.js';
import { useWorkspace, type WorkspaceState } from '../workspace/index.js';
import { createEditorState, showText } from './editor-state.js';
import { rangeOf, scrollTo, showMarks } from './marks.js';

export function focusEditor(): void {
  document.querySelector<HTMLElement>('.cm-content')?.focus();
}

export function Editor(): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** What the editor holds, to tell its own edits from those made elsewhere. */
  const held = useRef<{ path: string; text: string; opening: number }>(null);
  const path = useWorkspace((state) => state.activeFile);
  const revealed = useWorkspace((state) => state.revealed);
  const pane = useWorkspace((state) => state.pane);
  const marks = useDiagnosed((diagnosed) => diagnosed.marks);
  // An edit may wipe out a mark that the next diagnosis has in the same place.
  const revision = useDiagnosed((diagnosed) => diagnosed.revision);

  useEffect(() => {
    const view = new EditorView({ parent: host.current ?? undefined });
    [editor.current, held.current] = [view, null];
    return () => view.destroy();
  }, []);

  // Not an effect of rendering: a key that came before it would be typed into text that the workspace no longer has.
  useEffect(() => {
    const catchUp = ({ activeFile, files, opening }: WorkspaceState): void => {
      const [view, before] = [editor.current, held.current];
      const now = { path: activeFile, text: files.get(activeFile) ?? '', opening };
      const isSameFile = before?.path === now.path && before.opening === opening;
      if (!view || (isSameFile && before.text === now.text)) return;
      held.current = now;
      if (isSameFile) return showText(view, now.text);
      view.setState(createEditorState(now.path, now.text, (text) => (held.current = { ...now, text })));
      view.scrollDOM.scrollTo(0, 0);
    };
    catchUp(useWorkspace.getState());
    return useWorkspace.subscribe(catchUp);
  }, []);

  useEffect(() => {
    if (editor.current)
      showMarks(
        editor.current,
        marks?.filter(({ place }) => place.file === path) ?? [],
        revealed?.file === path ? revealed : undefined,
      );
  }, [marks, revision, path, revealed]);

  useEffect(() => {
    const view = editor.current;
    if (!view || revealed?.file !== path) return;
    view.dispatch({ selection: { anchor: rangeOf(view.state.doc, revealed).from } });
    scrollTo(view, revealed);
  }, [revealed, path, pane]);

  // A file opens on its line of a cycle, once it is diagnosed, unless the user is at work in it.
  const diagnosedOpening = useEngine((state) => state.opening);
  useEffect(() => {
    const [view, { result }] = [editor.current, useEngine.getState()];
    if (!view || view.hasFocus || result.kind !== 'diagnosed' || useWorkspace.getState().revealed?.file === path)
      return;
    const mark = result.marks.find(({ kind, place }) => kind === 'cycle' && place.file === path);
    if (mark) scrollTo(view, mark.place);
  }, [diagnosedOpening, path]);

  return <div className="editor" ref={host} />;
}
