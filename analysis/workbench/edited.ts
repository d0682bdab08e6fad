import { analyseRoot, type Analysis, type Cut } from '../diagnosis/index.js';
import { applyEdits, type TextEdit } from '../editing/index.js';
import { withFiles } from '../project/index.js';

/** Analyses a copy of the source with the edits made, as the same root. Only the edited files are parsed again. */
export async function analyseEdited(
  { project, options, root }: Analysis,
  edits: readonly TextEdit[],
  cuts: readonly Cut[] = [],
  run?: number,
): Promise<Analysis> {
  const edited = edits.length ? await withFiles(project, applyEdits(project.files, edits)) : project;
  return analyseRoot(edited, root, { ...options, cuts: [...(options.cuts ?? []), ...cuts], run });
}
