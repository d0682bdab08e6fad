import { BookOpen, FileUp, FolderOpen, Keyboard, Link, Redo2, Undo2 } from 'lucide-react';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { EXAMPLES, openExample, openFiles } from '../session/index.js';
import { ShareDialog } from '../share/index.js';
import { Menu } from '../ui/index.js';
import { redo, undo, useWorkspace } from '../workspace/index.js';
import { ShortcutList, useShortcuts } from './shortcuts.js';

function onPick({ target }: ChangeEvent<HTMLInputElement>): void {
  openFiles([...(target.files ?? [])]);
  // Or picking the same file again would not be a change.
  target.value = '';
}

export function Header(): ReactNode {
  const [dialog, setDialog] = useState<'share' | 'shortcuts'>();
  const canUndo = useWorkspace(({ past, simulation }) => past.length + simulation.length > 0);
  const canRedo = useWorkspace(({ future }) => future.length > 0);
  const hasFiles = useWorkspace(({ files }) => files.size > 0);
  useShortcuts();
  const close = (): void => setDialog(undefined);
  return (
    <header className="header">
      <img src="favicon.svg" alt="" width={26} height={26} />
      <h1>Unknot</h1>
      <p className="soft wide-only tagline">Terraform cycles, explained and fixed in your browser</p>
      <span className="push" />
      <Menu label="Examples" icon={<BookOpen size={15} />} showsLabel>
        {EXAMPLES.map((example) => (
          <button key={example.folder} className="menu-item" onClick={() => openExample(example)}>
            {example.title}
            <span className="soft small">{example.about}</span>
          </button>
        ))}
      </Menu>
      <label className="button quiet">
        <FileUp size={15} />
        <span className="wide-only">Open files</span>
        <input className="offscreen" type="file" multiple onChange={onPick} />
      </label>
      <label className="button quiet">
        <FolderOpen size={15} />
        <span className="wide-only">Open a folder</span>
        <input className="offscreen" type="file" {...{ webkitdirectory: '' }} onChange={onPick} />
      </label>
      <button className="button quiet" aria-keyshortcuts="u" disabled={!canUndo} onClick={undo}>
        <Undo2 size={15} />
        <span className="wide-only">Undo</span>
      </button>
      <button className="button quiet icon" aria-label="Redo" title="Redo" disabled={!canRedo} onClick={redo}>
        <Redo2 size={15} />
      </button>
      <button
        className="button quiet icon keyboard-only"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
        aria-keyshortcuts="?"
        onClick={() => setDialog('shortcuts')}
      >
        <Keyboard size={16} />
      </button>
      <button className="button primary" aria-keyshortcuts="s" disabled={!hasFiles} onClick={() => setDialog('share')}>
        <Link size={15} />
        Share
      </button>
      {dialog === 'share' && <ShareDialog onClose={close} />}
      {dialog === 'shortcuts' && <ShortcutList onClose={close} />}
    </header>
  );
}
