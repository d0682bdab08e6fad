// Which roots a printout may be from, by the folders that its text names.
import { derivedOf, joinPath, type PrintedError } from '../../../parser/index.js';
import type { Project } from '../../project/index.js';
import { ALL_ROOTS } from '../options.js';
import { printoutsIn, type KeptPrintout } from './printouts.js';

export interface Placed {
  readonly printout: KeptPrintout;
  /** Empty where it names no folder of this project. */
  readonly named: readonly string[];
}

const partsOf = (path: string): string[] =>
  joinPath(path.replaceAll('\\', '/').replace(/(^|\/)[^/]*\.hcl$/, ''))
    .split('/')
    .filter((part) => part && part !== '.' && part !== '..');

/** The log's folder and the project's may start anywhere, so one has to end as the other does. */
function sharedEnd(folder: readonly string[], root: readonly string[]): number {
  const length = Math.min(folder.length, root.length);
  return length && folder.slice(-length).join('/') === root.slice(-length).join('/') ? length : 0;
}

function rootsAt({ survey, roots }: Project, folder: string | undefined): string[] {
  if (folder === undefined) return [];
  const parts = partsOf(folder);
  const all = [...new Set([...roots, ...survey.roots])];
  const scores = all.map((root) => sharedEnd(parts, partsOf(root)));
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best ? all.filter((_, i) => scores[i] === best) : [];
}

const isTerragrunts = ({ cause, unit }: PrintedError): boolean => cause === 'unit-cycle' || unit !== undefined;

/** Terragrunt's own errors are about a unit or about all of them, whatever was printed around them. */
function placeOne(project: Project, printout: KeptPrintout): Placed[] {
  const { errors, folder, path, plan, run, isRenamed } = printout;
  const apart = errors.filter(isTerragrunts).map((error) => ({
    printout: { path, isRenamed, errors: [error] },
    named: error.cause === 'unit-cycle' ? [ALL_ROOTS] : rootsAt(project, error.unit),
  }));
  const own = apart.length ? { ...printout, errors: errors.filter((error) => !isTerragrunts(error)) } : printout;
  const isEmpty = !own.errors.length && !plan && !run;
  return isEmpty ? apart : [{ printout: own, named: rootsAt(project, folder) }, ...apart];
}

const placeAll = (project: Project): Placed[] => printoutsIn(project).flatMap((each) => placeOne(project, each));

export const placedIn = (project: Project): readonly Placed[] => derivedOf(project, placeAll);

/** For one root by itself: all but what the text says is another's. */
export function printoutsFor(project: Project, root: string): KeptPrintout[] {
  const isForRoot = ({ named }: Placed): boolean =>
    named.includes(root) || named.includes(ALL_ROOTS) || (!named.length && root !== ALL_ROOTS);
  const isRootless = !project.survey.roots.length || project.files.has(root);
  return placedIn(project).flatMap((placed) => (isRootless || isForRoot(placed) ? placed.printout : []));
}
