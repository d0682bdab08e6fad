import { derivedOf, parseTranscript, readPrinted, type Printout } from '../../../parser/index.js';
import { pathsHolding, type Project } from '../../project/index.js';

function readPrintouts(project: Project): readonly Printout[] {
  return pathsHolding(project, 'transcript', 'cycle-error', 'printed').flatMap((path) => {
    const text = project.files.get(path) ?? '';
    return (project.kinds.get(path) === 'transcript' ? parseTranscript(path, text) : readPrinted(text)).printouts;
  });
}

/** All that Terraform printed, for whichever root. The last came last. */
export const printoutsIn = (project: Project): readonly Printout[] => derivedOf(project, readPrintouts);

/** Of several runs, the one to show: the last that failed, since a retry hides why, or else the last. */
export function printoutWith(printouts: readonly Printout[], part: 'plan' | 'run'): Printout | undefined {
  const having = printouts.filter((printout) => printout[part]);
  return having.findLast(({ errors, run }) => run && errors.length) ?? having.at(-1);
}
