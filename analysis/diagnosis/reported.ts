import { derivedOf, parseCycleErrors } from '../../parser/index.js';
import { pathsHolding, type Project } from '../project/index.js';

function parseErrorTexts(project: Project): readonly (readonly string[])[] {
  return pathsHolding(project, 'cycle-error').flatMap((path) => parseCycleErrors(project.files.get(path) ?? ''));
}

/** The members of each cycle that pasted error text names. */
export const reportedCycles = (project: Project): readonly (readonly string[])[] => derivedOf(project, parseErrorTexts);
