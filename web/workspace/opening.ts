import { isOutlinePath, type Summary } from '../../analysis/index.js';
import type { Inputs } from '../../analysis/sharing/index.js';
import {
  hasText,
  openWorkspace,
  workspaceFrom,
  type Workbench,
  type Workspace,
} from '../../analysis/workbench/index.js';
import { fileName, folderOf } from '../../parser/index.js';
import { notify, useWorkspace, type WorkspaceState } from './store.js';
import { openingView } from './view-state.js';

const { getState, setState } = useWorkspace;

export const SCRATCH_FILE = 'main.tf';
const REPLACED = 'Your earlier source was replaced. Undo brings it back, also after a reload.';

/** The lowest is what a reader wants to see first: the root's own `main.tf`. */
function rankOf(path: string, root: string | undefined): number {
  // A plan is read beside its source, which says more than its outline.
  const isPlan = root !== undefined && isOutlinePath(root);
  const nearness =
    path === root && !isPlan ? -1000 : folderOf(path) === (root && isPlan ? folderOf(root) : root) ? -100 : 0;
  const byName = fileName(path) === 'main.tf' ? 0 : path.endsWith('.tf') ? 1 : 2;
  return nearness + path.split('/').length * 4 + byName;
}

export function firstFile({ files, root }: Pick<Inputs, 'files' | 'root'>): string {
  let best: string | undefined;
  for (const path of files.keys()) if (best === undefined || rankOf(path, root) < rankOf(best, root)) best = path;
  return best ?? SCRATCH_FILE;
}

/** What the page forgets when it turns to another workspace or root. */
export function freshLook(inputs: Inputs): Partial<WorkspaceState> {
  return {
    view: openingView(inputs.selection),
    spotlight: undefined,
    revealed: undefined,
    activeFile: firstFile(inputs),
    opening: getState().opening + 1,
  };
}

/** Puts a workbench with its own history in the place of this one. */
export function showWorkbench(bench: Workbench): void {
  notify('input', undefined);
  const revision = getState().revision + 1;
  setState({ ...bench, ...freshLook(bench), revision, pane: bench.files.size ? 'diagnosis' : 'source' });
}

/** Replaces the workspace, as a step that Undo takes back. `remarks` are what else there is to say about it. */
export function open(workspace: Workspace, remarks: readonly string[] = []): void {
  const before = getState();
  showWorkbench(openWorkspace(before, workspace));
  const text = [...(hasText(before) ? [REPLACED] : []), ...remarks].join(' ');
  if (text) notify('input', { tone: 'plain', text });
}

/** Takes in a change from outside, and keeps the selection and the view. */
export function showFilesFromDisk(bench: Workbench): void {
  const { activeFile } = getState();
  setState({ ...bench, activeFile: bench.files.has(activeFile) ? activeFile : firstFile(bench) });
}

/** For text that is no file of the user's, such as an example. */
export function openInputs(inputs: Inputs): void {
  open(workspaceFrom(inputs, 'typed'));
}

/** After an opening, moves the editor to the first loop, or else to the root that turned out to be diagnosed. */
export function showWhatMatters({ root, cycles }: Summary): void {
  const state = getState();
  if (state.activeFile !== firstFile(state) || state.simulation.length) return;
  const places = cycles[0]?.steps.flatMap(({ location }) => location ?? []) ?? [];
  if (!places[0]) setState({ activeFile: firstFile({ ...state, root }) });
  else if (!places.some(({ file }) => file === state.activeFile))
    setState({ activeFile: places[0].file, revealed: places[0] });
}
