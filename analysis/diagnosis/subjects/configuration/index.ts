import type { Project } from '../../../project/index.js';
import type { RootChoice, SubjectKind } from '../../analysis.js';
import { ALL_ROOTS } from '../../options.js';
import { readConfiguration } from './read.js';

export const folderChoice = (root: string): RootChoice => ({ root, label: root === '.' ? 'Top folder' : root });

export const configurations: SubjectKind = {
  // Roots that were not asked for can still be chosen.
  choices: ({ roots, survey, excludedRoots }: Project) =>
    [...new Set([...roots, ...survey.roots, ...excludedRoots])].map(folderChoice),
  read: (project, root, options) =>
    root === ALL_ROOTS || project.files.has(root) ? undefined : readConfiguration(project, root, options),
};
