import * as workbench from '../../analysis/workbench/index.js';
import { folderOf, joinPath } from '../../parser/index.js';
import { firstFile } from './opening.js';
import { notify, useWorkspace } from './store.js';

const { getState, setState } = useWorkspace;

export function typeText(path: string, text: string, stroke: workbench.Stroke): void {
  setState({ ...workbench.typeText(getState(), path, text, stroke), revealed: undefined });
}

function isUsable(path: string, leaving?: string): boolean {
  const problem = workbench.pathProblem(getState().files, path, leaving);
  notify('input', problem ? { tone: 'bad', text: `\`${path}\` ${problem}.` } : undefined);
  return !problem;
}

/** A bare name goes into `folder`. A path starts at the top. */
function pathFor(name: string, folder: string): string {
  return name.includes('/') ? name.replace(/^\.\//, '') : joinPath(folder, name);
}

/** `root` is the root module on show, which stays so although the new file may make another. */
export function addFile(name: string, root: string | undefined): boolean {
  const state = getState();
  const path = pathFor(name, root ?? folderOf(state.activeFile));
  if (!isUsable(path)) return false;
  setState({
    ...workbench.addFiles(getState(), new Map([[path, '']]), { root: root ?? state.root }),
    activeFile: path,
  });
  return true;
}

export function renameFile(from: string, name: string): boolean {
  const to = name === from ? from : pathFor(name, folderOf(from));
  if (from === to) return true;
  if (!isUsable(to, from)) return false;
  setState({ ...workbench.renameFile(getState(), from, to), activeFile: to });
  return true;
}

export function deleteFile(path: string): void {
  const bench = workbench.deleteFile(getState(), path);
  setState({ ...bench, activeFile: firstFile({ files: bench.files, root: folderOf(path) }) });
}
