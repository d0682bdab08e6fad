import type { Selection } from '../../analysis/sharing/index.js';
import { useWorkspace } from './store.js';
import { NO_QUESTION, type ViewState } from './view-state.js';

export * from './view-state.js';

const { getState, setState } = useWorkspace;

export function changeView(change: ViewState): void {
  setState(({ view }) => ({ view: { ...view, ...change } }));
}

/** Shows the answer to one question, in the place of the last. One that has groups of its own folds them as it needs. */
export function showAnswer(question: ViewState): void {
  const hasGroups = !!question.focus || !!question.chain?.branches;
  changeView({ ...NO_QUESTION, ...(hasGroups && { folded: undefined }), ...question });
}

/** Has the graph show a node whatever would hide it, and turn to it. */
export function showNode(id: string): void {
  changeView({ pinned: [id], chosenEdge: undefined });
  setState({ spotlight: { id } });
}

export function foldGroup(id: string, isFolded: boolean): void {
  changeView({ folded: new Map(getState().view.folded).set(id, isFolded) });
  setState({ spotlight: isFolded ? undefined : { id } });
}

export function select(selection: Selection | undefined): void {
  setState({ selection, ...(selection ? {} : { revealed: undefined }) });
}

/** Lets newly given error text choose the root, and the cycle or finding to show. */
export function showReportedCycle(): void {
  setState(({ errorsGiven }) => ({ selection: undefined, errorsGiven: errorsGiven + 1 }));
  showAnswer({ whole: false, cycleMember: undefined });
}
