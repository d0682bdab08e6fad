import type { Files } from '../../parser/index.js';
import { isSafePath } from '../project/index.js';
import { pathsIn, withoutFiles } from './files-change.js';
import { joinLastSteps, record } from './history.js';
import { workspaceFrom, type Workbench, type Workspace } from './workbench.js';

/** `continues` the typing before it, `starts` a step of its own, or `replaces` all that the file held. */
export type Stroke = 'continues' | 'starts' | 'replaces';

/** Pasting a whole file opens it, as far as a patch is concerned. A file that was opened keeps its beginning. */
function reopened({ origin, opened, applied, files }: Workspace, path: string, text: string): Partial<Workspace> {
  if (origin !== 'typed') return {};
  const hasOtherEdits = [...files].some(([other, now]) => other !== path && opened.get(other) !== now);
  return { opened: new Map(opened).set(path, text), applied: hasOtherEdits ? applied : [] };
}

export function typeText(bench: Workbench, path: string, text: string, stroke: Stroke = 'starts'): Workbench {
  if (bench.files.get(path) === text) return bench;
  const files = new Map(bench.files).set(path, text);
  const typed = record(bench, 'type', { files, ...(stroke === 'replaces' ? reopened(bench, path, text) : {}) });
  const last = bench.future.length || bench.simulation.length ? undefined : bench.past.at(-1);
  const wasTypingHere = last?.action === 'type' && !last.opened && pathsIn(last.files)[0] === path;
  return stroke === 'continues' && wasTypingHere ? joinLastSteps(typed) : typed;
}

/** `wanted`, numbered if a file with text has that name. */
export function freePath(files: Files, wanted: string): string {
  let path = wanted;
  for (let number = 2; files.get(path)?.trim(); number++) path = wanted.replace(/\.[^/]*$/, `-${number}$&`);
  return path;
}

/** Why no file can have this path, to complete a sentence about it. `leaving` is a file that gives up its own. */
export function pathProblem(files: Files, path: string, leaving?: string): string | undefined {
  if (!isSafePath(path)) return 'is not a path inside the workspace. Write it like `modules/network/main.tf`';
  if (files.has(path)) return 'exists already';
  const others = [...files.keys()].filter((other) => other !== leaving);
  if (others.some((other) => other.startsWith(`${path}/`))) return 'is a folder';
  const above = others.find((other) => path.startsWith(`${other}/`));
  return above && `lies below \`${above}\`, which is a file`;
}

export function addFiles(bench: Workbench, added: Files, change: Partial<Workspace> = {}): Workbench {
  return record(bench, 'add', { ...change, files: new Map([...bench.files, ...added]) });
}

function withRenamed(files: Files, from: string, to: string): Files {
  return new Map([...files].map(([path, text]) => [path === from ? to : path, text]));
}

/** Does nothing where the new name has a problem. */
export function renameFile(bench: Workbench, from: string, to: string): Workbench {
  const { files, root, varFiles, origin, opened } = bench;
  if (!files.has(from) || pathProblem(files, to, from)) return bench;
  return record(bench, 'rename', {
    files: withRenamed(files, from, to),
    root: root === from ? to : root,
    varFiles: varFiles?.map((path) => (path === from ? to : path)),
    // Pasted text is being given the name that it has on disk.
    opened: origin === 'typed' ? withRenamed(opened, from, to) : opened,
  });
}

export function deleteFile(bench: Workbench, path: string): Workbench {
  const { files, varFiles, origin, opened } = bench;
  if (!files.has(path)) return bench;
  return record(bench, 'delete', {
    files: withoutFiles(files, [path]),
    varFiles: varFiles?.filter((other) => other !== path),
    opened: origin === 'typed' ? withoutFiles(opened, [path]) : opened,
  });
}

export function openWorkspace(bench: Workbench, workspace: Workspace): Workbench {
  const { opened, origin, applied, notUtf8, withheld } = workspace;
  const next = record(bench, 'open', { ...workspaceFrom(workspace, origin), opened, applied, notUtf8, withheld });
  const wasUnused = !bench.files.size && !bench.past.length;
  return wasUnused ? { ...next, past: [] } : next;
}
