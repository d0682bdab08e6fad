import { FilePlus, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useConfigurationRoot, useDiagnosed, useHasSeveralRoots } from '../engine/index.js';
import { once } from '../ui/index.js';
import { addFile, chooseRoot, deleteFile, renameFile, useWorkspace } from '../workspace/index.js';
import './editor.css';
import { Editor, focusEditor } from './Editor.js';
import { FileTree } from './FileTree.js';
import { VariableFiles } from './VariableFiles.js';

function RootPicker(): ReactNode {
  const roots = useDiagnosed((diagnosed) => diagnosed.roots);
  const chosen = useDiagnosed(({ summary }) => summary.root);
  const hasSeveral = useHasSeveralRoots();
  if (!roots || !hasSeveral) return null;
  return (
    <label className="pane-bar">
      <span className="soft">Root</span>
      <select className="grow" value={chosen} onChange={({ target }) => chooseRoot(target.value)}>
        {roots.map(({ root, label }) => (
          <option key={root} value={root}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

function FileBar(): ReactNode {
  const path = useWorkspace((state) => state.activeFile);
  const root = useConfigurationRoot();
  const [naming, setNaming] = useState<'add' | 'rename'>();
  if (naming) {
    const finish = (name: string): void => {
      if (name && !(naming === 'add' ? addFile(name, root) : renameFile(path, name))) return;
      setNaming(undefined);
      // Or the next keys would be taken for shortcuts. Enter must not reach the editor too.
      setTimeout(focusEditor);
    };
    return (
      <div className="pane-bar">
        <input
          className="grow"
          aria-label="File name"
          placeholder="outputs.tf, or modules/network/main.tf"
          autoFocus
          defaultValue={naming === 'rename' ? path : ''}
          onKeyDown={({ key, currentTarget }) =>
            key === 'Enter' ? finish(currentTarget.value.trim()) : key === 'Escape' && setNaming(undefined)
          }
          onBlur={() => setNaming(undefined)}
        />
        <span className="soft small">Enter to confirm</span>
      </div>
    );
  }
  return (
    <div className="pane-bar">
      <code className="file-name grow" title={path}>
        {path}
      </code>
      <button className="button quiet icon" aria-label="Add a file" title="Add a file" onClick={() => setNaming('add')}>
        <FilePlus size={15} />
      </button>
      <button
        className="button quiet icon"
        aria-label="Rename this file"
        title="Rename this file"
        onClick={() => setNaming('rename')}
      >
        <Pencil size={15} />
      </button>
      <button
        className="button quiet icon"
        aria-label="Delete this file"
        title="Delete this file"
        onClick={once(() => deleteFile(path))}
      >
        <Trash2 size={15} />
      </button>
    </div>
  );
}

export function SourcePane(): ReactNode {
  return (
    <>
      <RootPicker />
      <VariableFiles />
      <FileTree />
      <FileBar />
      <Editor />
    </>
  );
}
