import type { Summary } from '../../analysis/index.js';
import { editBetween } from '../../analysis/workbench/index.js';
import type { Files } from '../../parser/index.js';
import {
  dropStaleChoices,
  showTimelineIfFirst,
  showWhatMatters,
  useWorkspace,
  type WorkspaceState,
} from '../workspace/index.js';
import type { Result } from './protocol.js';
import { useEngine } from './state.js';
import { keepUnchanged } from './unchanged.js';

const LONGEST_TYPED = 60;

/** A half-typed name must not cost the user a filter, but other text altogether may. */
function wasTyped({ files, past }: WorkspaceState, before: Files): boolean {
  if (past.at(-1)?.action !== 'type') return false;
  return [...files].every(([path, text]) => {
    if (before.get(path) === text) return true;
    const { start, end, text: inserted } = editBetween(path, before.get(path) ?? '', text);
    return end - start + inserted.length <= LONGEST_TYPED;
  });
}

/** What had been opened and given when the page last chose between the timeline and the graph. */
let chosenFor = '';

/** Only new input chooses, so that nothing jumps while the user types. */
function chooseStage(summary: Summary, earlier: Result, asked: WorkspaceState): void {
  const given = `${asked.opening} ${asked.errorsGiven}`;
  const lackedRun = earlier.kind !== 'diagnosed' || !earlier.summary.timeline;
  const isRunAdded = lackedRun && !!summary.timeline && asked.past.at(-1)?.action !== 'type';
  if (given !== chosenFor || isRunAdded) showTimelineIfFirst(summary);
  chosenFor = given;
}

/** Shows the result for `asked`, whose files followed on `before`. */
export function showResult(result: Result, asked: WorkspaceState, before: Files, isBusy: boolean): void {
  const { opening, revision } = asked;
  const shown = useEngine.getState();
  if (result.kind === 'diagnosed' && opening !== shown.opening) showWhatMatters(result.summary);
  if (result.kind === 'diagnosed') chooseStage(result.summary, shown.result, asked);
  useEngine.setState({ result: keepUnchanged(shown.result, result), opening, isBusy, progress: undefined });
  const isCurrent = revision === useWorkspace.getState().revision;
  if (result.kind === 'diagnosed' && isCurrent && !wasTyped(asked, before)) dropStaleChoices(result);
}

export function showFailure(message: string): void {
  useEngine.setState({ result: { kind: 'unusable', message }, isBusy: false, progress: undefined });
}
