import { fileName, folderOf, isBorrowedPath } from '../../../../parser/index.js';
import { isOutlinePath, pathsHolding } from '../../../project/index.js';
import type { SubjectKind } from '../../analysis.js';

/** Where there are several, an outline's name starts with that of its plan. */
function labelOf(path: string): string {
  if (!isOutlinePath(path)) return path;
  const name = fileName(path).split('.').slice(0, -2).join('.');
  const folder = isBorrowedPath(path) ? '.' : folderOf(path);
  return `The plan${name && ` ${name}`}${folder === '.' ? '' : ` in ${folder}`}`;
}

export const plans: SubjectKind = {
  choices: (project) =>
    pathsHolding(project, 'plan-outline', 'plan-json').map((root) => ({
      root,
      label: labelOf(root),
      isPreferred: true,
    })),
  async read(project, root, options) {
    const kind = project.kinds.get(root);
    if (kind !== 'plan-outline' && kind !== 'plan-json') return undefined;
    // The code for plans is loaded only when one is opened.
    return (await import('./read-plan.js')).readPlan(project, root, options);
  },
};
