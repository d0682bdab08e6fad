import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode, type RefObject } from 'react';
import { useShallow } from 'zustand/shallow';
import { useDiagnosed, useEngine } from '../engine/index.js';
import { Capped } from '../ui/index.js';
import { usePaneSizes, useWorkspace } from '../workspace/index.js';

interface Props {
  readonly prefix: string;
  readonly paths: readonly string[];
  /** Files with an error or a line of a cycle. */
  readonly troubled: readonly string[];
}

const FIRST_ENTRIES = 60;

function Folder({ prefix, paths, troubled }: Props): ReactNode {
  const active = useWorkspace((state) => state.activeFile);
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  // A folder that was closed by hand opens again when a file in it is opened, or a line in it shown.
  const revealed = useWorkspace((state) => state.revealed);
  const [followed, setFollowed] = useState({ active, revealed });
  if (followed.active !== active || (revealed && followed.revealed !== revealed)) {
    setFollowed({ active, revealed });
    setToggled(new Map([...toggled].filter(([name]) => !active.startsWith(prefix + name))));
  }
  const entries = useMemo(() => {
    const names = new Set(paths.map((path) => path.slice(prefix.length).replace(/\/.*/, '/')));
    return [...names].sort((a, b) => Number(a.endsWith('/')) - Number(b.endsWith('/')) || (a < b ? -1 : 1));
  }, [paths, prefix]);
  const activeIndex = entries.findIndex((name) =>
    name.endsWith('/') ? active.startsWith(prefix + name) : active === prefix + name,
  );
  return (
    <Capped
      items={entries}
      first={activeIndex < FIRST_ENTRIES ? FIRST_ENTRIES : activeIndex + FIRST_ENTRIES}
      className="tree"
    >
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

/** Keeps the open file in view, also when the tree was hidden as it opened. */
function useFollowing(): RefObject<HTMLElement | null> {
  const tree = useRef<HTMLElement>(null);
  const active = useWorkspace((state) => state.activeFile);
  const revealed = useWorkspace((state) => state.revealed);
  const pane = useWorkspace((state) => state.pane);
  const isCollapsed = usePaneSizes(({ collapsed }) => collapsed.source);
  const opening = useEngine((state) => state.opening);
  useEffect(() => {
    tree.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [active, revealed, pane, isCollapsed, opening]);
  return tree;
}

export function FileTree(): ReactNode {
  const paths = useWorkspace(useShallow(({ files }) => [...files.keys()]));
  const tree = useFollowing();
  const marks = useDiagnosed((diagnosed) => diagnosed.marks);
  const troubled = useMemo(
    () => [...new Set(marks?.flatMap(({ kind, place }) => (kind === 'cycle' || kind === 'error' ? [place.file] : [])))],
    [marks],
  );
  return (
    paths.length > 1 && (
      <nav className="file-tree" aria-label="File tree" ref={tree}>
        <Folder prefix="" paths={paths} troubled={troubled} />
      </nav>
    )
  );
}
