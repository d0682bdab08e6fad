import { analyse, type Analysis, type Cut } from '../diagnosis/index.js';
import { applyEdits, type TextEdit } from '../editing/index.js';

/** Analyses a copy of the source with the edits made, as the same root. Only the edited files are parsed again. */
export function analyseEdited(
  { files, options, root, subject, modules }: Analysis,
  edits: readonly TextEdit[],
  cuts: readonly Cut[] = [],
  run?: number,
): Promise<Analysis> {
  // A fix that adds a file does not make a fragment whole.
  const fragment = subject.kind === 'configuration' && subject.isFragment;
  const allCuts = [...(options.cuts ?? []), ...cuts];
  return analyse(applyEdits(files, edits), { ...options, root, fragment, cuts: allCuts, run }, modules);
}
