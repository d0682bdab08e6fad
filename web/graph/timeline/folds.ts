import { create } from 'zustand';
import { useWorkspace } from '../../workspace/index.js';

interface Folds {
  /** The ids of the rows that are open. */
  readonly opened: ReadonlySet<string>;
  /** Whether every step has a row of its own. */
  readonly isUnfolded: boolean;
}

const FOLDED: Folds = { opened: new Set(), isUnfolded: false };

/** They last while the graph is looked at, and end with the run that they belong to. */
export const useFolds = create<Folds>(() => FOLDED);

export function resetFolds(): void {
  useFolds.setState(FOLDED);
}

export function unfoldAll(): void {
  useFolds.setState({ ...FOLDED, isUnfolded: true });
}

export function openFolds(ids: readonly string[]): void {
  const { opened } = useFolds.getState();
  if (ids.some((id) => !opened.has(id))) useFolds.setState({ opened: new Set([...opened, ...ids]) });
}

export function toggleFold(id: string): void {
  const opened = new Set(useFolds.getState().opened);
  if (!opened.delete(id)) opened.add(id);
  useFolds.setState({ opened });
}

useWorkspace.subscribe(({ opening, errorsGiven }, before) => {
  if (opening !== before.opening || errorsGiven !== before.errorsGiven) resetFolds();
});
