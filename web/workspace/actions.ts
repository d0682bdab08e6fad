import type { Cut } from '../../analysis/index.js';
import type { Choices } from '../../analysis/sharing/index.js';
import * as workbench from '../../analysis/workbench/index.js';
import { firstFile, freshLook } from './opening.js';
import { turnTo } from './panes.js';
import { notify, useWorkspace } from './store.js';
import { changeView, showAnswer } from './view.js';

const { getState, setState } = useWorkspace;

export function choose(choices: Partial<Omit<Choices, 'simulation' | 'root'>>): void {
  setState(workbench.choose(getState(), choices));
  showAnswer((choices.replace ?? choices.change) ? { whole: false, folded: undefined } : {});
}

export function chooseRoot(root: string): void {
  const chosen = workbench.choose(getState(), { root, replace: [], change: undefined, varFiles: undefined });
  const bench = { ...chosen, selection: undefined };
  setState({ ...bench, ...freshLook(bench) });
}

export function toggleChosen(choice: 'replace' | 'change', address: string): void {
  const { replace, change = [], scenario } = getState();
  const lists = scenario === 'replace' ? { replace, change } : { replace: [], change: [] };
  const current: readonly string[] = lists[choice];
  const toggled = current.includes(address) ? current.filter((other) => other !== address) : [...current, address];
  choose({ ...lists, [choice]: toggled, scenario: 'replace' });
}

interface OnOffer {
  readonly providers: readonly string[];
  readonly modules: readonly string[];
  readonly staleAddresses: readonly string[];
}

/** Drops the filters and addresses that named something in earlier text, and name nothing in this. */
export function dropStaleChoices({ providers, modules, staleAddresses }: OnOffer): void {
  const { view, replace, change } = getState();
  if (view.provider && !providers.includes(view.provider)) changeView({ provider: undefined });
  if (view.module && !modules.includes(view.module)) changeView({ module: undefined });
  if (!staleAddresses.length) return;
  const isKept = (address: string): boolean => !staleAddresses.includes(address);
  const kept = { replace: replace.filter(isKept), change: change?.filter(isKept) };
  choose({ ...kept, scenario: kept.replace.length || kept.change?.length ? 'replace' : undefined });
}

export function showRun(run: number): void {
  setState(workbench.showRun(getState(), run));
}

/** Does nothing with an offer that was made for another revision. */
export function simulate(offer: workbench.Offer): void {
  const state = getState();
  const simulated = workbench.simulate(state, offer);
  if (simulated === state) return;
  const isKept = state.selection?.kind === 'cycle' || offer.steps.some(({ move }) => move);
  const selection = isKept ? workbench.selectionAfter(state, simulated) : undefined;
  setState({ ...simulated, revealed: undefined, selection });
  showAnswer({});
  // Its status, its costs and Apply are there.
  turnTo('diagnosis');
}

/** A what-if has no edits, so it fits any revision. */
export function cutAsWhatIf(title: string, cuts: readonly Cut[]): void {
  const edges = cuts.map(({ from, to, kind }) => ({ from, to, kind }));
  simulate({ revision: getState().revision, steps: [{ title, edits: [], cuts: edges }] });
}

export function discardSimulation(): void {
  const state = getState();
  const discarded = workbench.discardSimulation(state);
  setState({ ...discarded, selection: workbench.selectionAfter(state, discarded) });
}

export function applySimulation(seen: workbench.Offer): void {
  const state = getState();
  const applied = workbench.applySimulation(state, seen);
  if (applied === state) return;
  const edited = seen.steps
    .flatMap(({ edits }) => edits.map(({ file }) => file))
    .filter((file) => applied.files.has(file));
  const activeFile = edited.includes(state.activeFile) ? state.activeFile : (edited[0] ?? firstFile(applied));
  setState({ ...applied, activeFile, revealed: undefined });
}

/** Moves through the history, and shows the file in which that made a difference. */
function travel(move: (bench: workbench.Workbench) => workbench.Workbench, isOpening: boolean): void {
  const state = getState();
  const moved = move(state);
  if (moved === state) return;
  const differing = [...moved.files].flatMap(([path, text]) => (state.files.get(path) === text ? [] : [path]));
  const candidates = differing.length ? differing : [...moved.files.keys()];
  const activeFile = candidates.includes(state.activeFile) ? state.activeFile : (differing[0] ?? firstFile(moved));
  const look = isOpening || moved.root !== state.root ? freshLook(moved) : { activeFile, revealed: undefined };
  const selection = isOpening ? moved.selection : workbench.selectionAfter(state, moved);
  setState({ ...moved, ...look, selection });
  notify('input', undefined);
}

export function undo(): void {
  travel(workbench.undo, workbench.lastAction(getState()) === 'open');
}

export function redo(): void {
  travel(workbench.redo, getState().future.at(-1)?.action === 'open');
}
