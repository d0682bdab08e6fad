import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { useDiagnosed } from '../engine/index.js';
import { Capped } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';

interface Props {
  readonly prefix: string;
  readonly paths: readonly string[];
  /** Files with an error or a line of a cycle. */
  readonly troubled: readonly string[];
}

function Folder({ prefix, paths, troubled }: Props): ReactNode {
  const active = useWorkspace((state) => state.activeFile);
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const entries = useMemo(() => {
    const names = new Set(paths.map((path) => path.slice(prefix.length).replace(/\/.*/, '/')));
    return [...names].sort((a, b) => Number(a.endsWith('/')) - Number(b.endsWith('/')) || (a < b ? -1 : 1));
  }, [paths, prefix]);
  return (
    <Capped items={entries} first={60} className="tree">
      {(name) => {
        const path = prefix + name;
        const isFolder = name.endsWith('/');
        const isOpen = isFolder && (toggled.get(name) ?? active.startsWith(path));
        const choose = (): void =>
          isFolder ? setToggled(new Map(toggled).set(name, !isOpen)) : useWorkspace.setState({ activeFile: path });
        return (
          <>
            <button
              className="tree-entry"
              aria-expanded={isFolder ? isOpen : undefined}
              aria-current={path === active}
              onClick={choose}
            >
              {isFolder ? (
                isOpen ? (
                  <ChevronDown size={13} />
                ) : (
                  <ChevronRight size={13} />
                )
              ) : (
                <span className="tree-spacer" />
              )}
              {name}
              {troubled.some((file) => (isFolder ? file.startsWith(path) : file === path)) && (
                <span className="tree-trouble" role="img" aria-label="has a problem" />
              )}
            </button>
            {isOpen && (
              <Folder prefix={path} paths={paths.filter((other) => other.startsWith(path))} troubled={troubled} />
            )}
          </>
        );
      }}
    </Capped>
  );
}

export function FileTree(): ReactNode {
  const paths = useWorkspace(useShallow(({ files }) => [...files.keys()]));
  const marks = useDiagnosed((diagnosed) => diagnosed.marks);
  const troubled = useMemo(
    () => [...new Set(marks?.flatMap(({ kind, place }) => (kind === 'cycle' || kind === 'error' ? [place.file] : [])))],
    [marks],
  );
  return (
    paths.length > 1 && (
      <nav className="file-tree" aria-label="File tree">
        <Folder prefix="" paths={paths} troubled={troubled} />
      </nav>
    )
  );
}
