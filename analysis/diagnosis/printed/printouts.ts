import { derivedOf, parseTranscript, readPrinted, type Printout } from '../../../parser/index.js';
import { pathsHolding, type Project } from '../../project/index.js';

export interface KeptPrintout extends Printout {
  /** The file that holds it. */
  readonly path: string;
}

function readPrintouts(project: Project): readonly KeptPrintout[] {
  // A log that merely lies among the source may be old.
  const raw = project.survey.roots.length ? [] : (['printed'] as const);
  return pathsHolding(project, 'transcript', 'cycle-error', ...raw).flatMap((path) => {
    const text = project.files.get(path) ?? '';
    const { printouts } = project.kinds.get(path) === 'transcript' ? parseTranscript(path, text) : readPrinted(text);
    return printouts.map((printout) => ({ ...printout, path }));
  });
}

/** All that Terraform printed, for whichever root, in the order in which it was given. */
export const printoutsIn = (project: Project): readonly KeptPrintout[] => derivedOf(project, readPrintouts);
