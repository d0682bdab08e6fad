// Variable files are where secrets belong, so a draft that outlasts its tab holds only their names.
import { fileName, isVariablesPath, joinPath, type Files } from '../../parser/index.js';
import { simulationWithout, variableFilesOf } from '../sharing/index.js';
import { applyChange, pathsIn, withoutFiles, type FilesChange } from './files-change.js';
import { addFiles } from './files.js';
import type { Step, Workbench, Workspace } from './workbench.js';

const textsIn = (change: FilesChange | undefined): Files =>
  new Map(change?.edits.map(({ file, text }) => [file, text]));

/** Those that the workspace or its history holds any text of. */
export function heldVariableFiles(bench: Workbench): Set<string> {
  const steps = [...bench.past, ...bench.future];
  const places = [
    bench,
    { files: bench.opened },
    ...steps.flatMap(({ files, opened, choices }) => [
      { ...choices, files: textsIn(files) },
      { files: textsIn(opened) },
    ]),
  ];
  const named = new Set(places.flatMap((place) => [...variableFilesOf(place)]));
  return new Set(places.flatMap(({ files }) => [...files.keys()].filter((path) => named.has(path))));
}

/** The same object where there are none. */
export function withoutVariableFiles(bench: Workbench): Workbench {
  const held = heldVariableFiles(bench);
  if (!held.size) return bench;
  const isHeld = (path: string): boolean => held.has(path);
  const without = ({ edits, removed }: FilesChange): FilesChange => ({
    edits: edits.filter(({ file }) => !isHeld(file)),
    removed: removed.filter((path) => !isHeld(path)),
  });
  const withheld = (earlier: readonly string[] = [], paths: Iterable<string>): string[] => [
    ...new Set([...earlier, ...[...paths].filter(isHeld)]),
  ];
  const lasting = (step: Step): Step[] => {
    const files = without(step.files);
    const isOpening = step.action === 'open';
    const isEmptied = pathsIn(step.files).length > 0 && !pathsIn(files).length;
    if (isEmptied && !isOpening && !step.opened) return [];
    const choices = { ...step.choices, simulation: simulationWithout(step.choices.simulation, isHeld) };
    const missing = isOpening ? withheld(step.withheld, pathsIn(step.files)) : undefined;
    return [{ ...step, files, choices, opened: step.opened && without(step.opened), withheld: missing }];
  };
  return {
    ...bench,
    files: withoutFiles(bench.files, [...held]),
    opened: withoutFiles(bench.opened, [...held]),
    simulation: simulationWithout(bench.simulation, isHeld),
    withheld: withheld(bench.withheld, bench.files.keys()),
    past: bench.past.flatMap(lasting),
    future: bench.future.flatMap(lasting),
  };
}

export const missingVariableFiles = ({ withheld, files }: Workspace): string[] =>
  withheld.filter((path) => !files.has(path));

/** Those whose text is in no file on disk. */
export function editedVariableFiles(workspace: Pick<Workspace, 'files' | 'opened' | 'origin' | 'varFiles'>): Files {
  const { files, opened, origin } = workspace;
  const paths = variableFilesOf(workspace);
  const isEdited = (path: string, text: string): boolean => origin === 'typed' || text !== opened.get(path);
  return new Map([...files].filter(([path, text]) => paths.has(path) && /\S/.test(text) && isEdited(path, text)));
}

/** The same, also of the workspaces that Undo and Redo lead to. */
export function everyEditedVariableFile(bench: Workbench): (readonly [path: string, text: string])[] {
  const others = [...bench.past, ...bench.future]
    .filter(({ action }) => action === 'open')
    .map(({ files: change, opened, origin = 'typed', choices: { varFiles } }) => {
      const files = textsIn(change);
      return { files, opened: opened ? applyChange(files, opened) : files, origin, varFiles };
    });
  return [bench, ...others].flatMap((workspace) => [...editedVariableFiles(workspace)]);
}

/** Puts each where one of its name is or was, and else into `folder`, where it counts from then on. */
export function addVariableFiles(bench: Workbench, given: Files, folder: string): Workbench {
  const { files, opened, origin, withheld, varFiles = [] } = bench;
  const known = [...missingVariableFiles(bench), ...variableFilesOf(bench)];
  const placeOf = (name: string): string => {
    const inFolder = joinPath(folder, name);
    return known.includes(inFolder)
      ? inFolder
      : (known.find((path) => fileName(path) === name && !files.has(path)) ?? inFolder);
  };
  const placed = new Map([...given].map(([name, text]) => [placeOf(name), text]));
  const toChoose = [...placed.keys()].filter((path) => !known.includes(path) && !isVariablesPath(path));
  return addFiles(bench, placed, {
    // What a served folder has opened is what its disk holds.
    opened: origin === 'disk' ? opened : new Map([...opened, ...placed]),
    withheld: withheld.filter((path) => !placed.has(path)),
    varFiles: toChoose.length ? [...varFiles, ...toChoose] : bench.varFiles,
  });
}

/** Another tab's workspace, with the variable files that it lacks and this tab has. */
export function withVariableFilesOf(mine: Workspace, theirs: Workspace): Workspace {
  const missing = missingVariableFiles(theirs);
  const lent = (files: Files): [string, string][] => [...files].filter(([path]) => missing.includes(path));
  return {
    ...theirs,
    files: new Map([...theirs.files, ...lent(mine.files)]),
    opened: new Map([...theirs.opened, ...lent(mine.opened)]),
    withheld: missing.filter((path) => !mine.files.has(path)),
  };
}
