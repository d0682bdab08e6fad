import { applyEdits, type Summary } from '../../analysis/index.js';
import type { Selection, SimulatedStep, Snapshot } from '../../analysis/sharing/index.js';
import { fileName, folderOf } from '../../parser/index.js';
import { snapshotOf, useWorkspace, type Notice, type ViewState, type WorkspaceState } from './store.js';

const { getState, setState } = useWorkspace;
const LONGEST_HISTORY = 30;

export function notify(topic: keyof WorkspaceState['notices'], notice: Notice | undefined): void {
  if (notice ?? getState().notices[topic]) setState(({ notices }) => ({ notices: { ...notices, [topic]: notice } }));
}

export function remembering(state: WorkspaceState): readonly Snapshot[] {
  const hasText = [...state.files.values()].some((text) => text.trim());
  return hasText ? [...state.history, { ...snapshotOf(state), simulation: [] }].slice(-LONGEST_HISTORY) : state.history;
}

function firstFile({ files, root }: Snapshot): string {
  const rank = (path: string): number =>
    path.split('/').length * 4 +
    (path === root ? -1000 : folderOf(path) === root ? -100 : 0) +
    (fileName(path) === 'main.tf' ? 0 : path.endsWith('.tf') ? 1 : 2);
  return (
    [...files.keys()].reduce<string | undefined>(
      (best, path) => (best === undefined || rank(path) < rank(best) ? path : best),
      undefined,
    ) ?? 'main.tf'
  );
}

/** Replaces the workspace. Undo brings the old one back, unless that belongs to another place of storage. */
export function openSnapshot(snapshot: Snapshot, { undoable = true } = {}): void {
  const { selection } = snapshot;
  const view: ViewState = {
    cycleMember:
      selection?.kind === 'cycle' ? selection.id : selection?.kind === 'edge' ? selection.path[0] : undefined,
    pinned: selection?.kind === 'node' ? [selection.id] : [],
  };
  notify('input', undefined);
  setState((state) => ({
    ...snapshotOf(snapshot),
    view,
    lit: [],
    revealed: undefined,
    activeFile: firstFile(snapshot),
    opening: state.opening + 1,
    history: undoable ? remembering(state) : [],
    pane: snapshot.files.size ? 'diagnosis' : 'source',
  }));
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

export function chooseRoot(root: string): void {
  setState((state) => ({
    root,
    simulation: [],
    replace: [],
    selection: undefined,
    view: {},
    lit: [],
    opening: state.opening + 1,
    activeFile: firstFile({ ...state, root }),
  }));
}

export function changeView(change: ViewState): void {
  setState(({ view }) => ({ view: { ...view, ...change } }));
}

export function foldModule(path: string, isFolded: boolean): void {
  changeView({ folded: new Map(getState().view.folded).set(path, isFolded) });
}

export function select(selection: Selection | undefined): void {
  setState({ selection, lit: [], ...(selection ? {} : { revealed: undefined }) });
}

export function toggleReplaced(address: string): void {
  const { replace: chosen, scenario } = getState();
  const current = scenario === 'replace' ? chosen : [];
  const replace = current.includes(address) ? current.filter((other) => other !== address) : [...current, address];
  setState({ replace, scenario: 'replace' });
}

export function simulate(steps: readonly SimulatedStep[]): void {
  setState(({ simulation, selection }) => ({
    simulation: [...simulation, ...steps],
    lit: [],
    revealed: undefined,
    selection: selection?.kind === 'cycle' ? selection : undefined,
  }));
}

/** Writes the simulated edits into the source. A what-if has none, and is dropped. */
export function applySimulation(): void {
  setState((state) => ({
    files: state.simulation.reduce((files, { edits }) => applyEdits(files, edits), state.files),
    activeFile: state.simulation.flatMap(({ edits }) => edits)[0]?.file ?? state.activeFile,
    simulation: [],
    history: remembering(state),
    revealed: undefined,
  }));
}

/** Takes back the last simulated step, or else the last apply, deletion or opening. */
export function undo(): void {
  const state = getState();
  const previous = state.history.at(-1);
  if (state.simulation.length) return setState({ simulation: state.simulation.slice(0, -1) });
  if (!previous) return;
  const staysOpen = previous.files.has(state.activeFile) && previous.root === state.root;
  setState({
    ...previous,
    history: state.history.slice(0, -1),
    revealed: undefined,
    lit: [],
    ...(staysOpen ? {} : { activeFile: firstFile(previous), view: {}, opening: state.opening + 1 }),
  });
  // What was typed since then would otherwise be lost.
  const redo = (): void => {
    openSnapshot(snapshotOf(state));
    // After several undos this is the Redo before, so that each can be taken back in turn.
    notify('input', state.notices.input);
  };
  notify('input', { tone: 'plain', text: 'The earlier source is back.', actions: [{ label: 'Redo', run: redo }] });
}
