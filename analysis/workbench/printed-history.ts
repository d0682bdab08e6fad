// What Terraform printed can be typed, so it can stand in any step of the history, and must be stored in none.
import { keptOf, type Files } from '../../parser/index.js';
import { editText, type TextEdit } from '../editing/index.js';
import { printedIn, simulationWithout } from '../sharing/index.js';
import { editBetween, type FilesChange } from './files-change.js';
import type { Step, Workbench } from './workbench.js';

/** Steps that hold nothing printed, nor do those behind them. A caller that saves often keeps this between saves. */
export type CheckedSteps = WeakSet<Step>;

/** The files at one point of the history, and what is kept of those that are not kept whole. */
interface Point {
  readonly files: Map<string, string>;
  readonly kept: Map<string, string>;
}

/** The edit between what is kept on its two sides. */
function keptEdit(
  { files, kept }: Point,
  edit: TextEdit,
  isTyping: boolean,
): { edit: TextEdit; text: string; left: string } {
  const { file } = edit;
  const before = files.get(file) ?? '';
  const text = editText(before, [edit]);
  const left = keptOf(file, text, isTyping && kept.has(file));
  const isWhole = left === text && !kept.has(file);
  return { edit: isWhole ? edit : editBetween(file, kept.get(file) ?? before, left), text, left };
}

function keptChange(change: FilesChange, edits: readonly TextEdit[]): FilesChange {
  return edits.every((edit, i) => edit === change.edits[i]) ? change : { ...change, edits };
}

/** Moves `point` along the step. */
function keptStep(point: Point, step: Step): Step {
  const { action, choices } = step;
  const gone = action === 'open' ? [...point.files.keys()] : step.files.removed;
  for (const path of gone) [point.files, point.kept].forEach((texts) => texts.delete(path));
  const edits = step.files.edits.map((each) => {
    const { edit, text, left } = keptEdit(point, each, action === 'type');
    point.files.set(edit.file, text);
    if (left === text) point.kept.delete(edit.file);
    else point.kept.set(edit.file, left);
    return edit;
  });
  const files = keptChange(step.files, edits);
  const opened =
    step.opened &&
    keptChange(
      step.opened,
      step.opened.edits.map((edit) => keptEdit(point, edit, false).edit),
    );
  const simulation = simulationWithout(choices.simulation, (path) => point.kept.has(path));
  const isWhole = files === step.files && opened === step.opened && simulation === choices.simulation;
  return isWhole ? step : { ...step, files, opened, choices: { ...choices, simulation } };
}

function keptSteps(steps: readonly Step[], files: Files, kept: Files, checked: CheckedSteps): readonly Step[] {
  const point = { files: new Map(files), kept: new Map(kept) };
  const result = [...steps];
  for (const [i, step] of [...steps.entries()].reverse()) {
    if (!point.kept.size && checked.has(step)) break;
    result[i] = keptStep(point, step);
  }
  const firstChanged = result.findIndex((step, i) => step !== steps[i]);
  for (const step of firstChanged < 0 ? steps : steps.slice(0, firstChanged)) checked.add(step);
  return result;
}

export function withoutPrintedHistory(bench: Workbench, checked: CheckedSteps): Workbench {
  const { files, opened, past, future, simulation } = bench;
  const kept = printedIn(files);
  const keptOfOpened = ([path, text]: readonly [string, string]): [string, string] => [
    path,
    text === files.get(path) ? (kept.get(path) ?? text) : keptOf(path, text),
  ];
  return {
    ...bench,
    files: new Map([...files, ...kept]),
    opened: new Map([...opened].map(keptOfOpened)),
    simulation: simulationWithout(simulation, (path) => kept.has(path)),
    past: keptSteps(past, files, kept, checked),
    future: keptSteps(future, files, kept, checked),
  };
}
