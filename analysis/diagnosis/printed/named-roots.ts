// Which roots a printout may be from, by the folders that its text names.
import { derivedOf, distinct, type Graph, type PrintedError } from '../../../parser/index.js';
import type { Project } from '../../project/index.js';
import { ALL_ROOTS } from '../options.js';
import { averageOf, declaredAmong } from './declared-share.js';
import { bestOf, sharedEnd } from './matching.js';
import { printoutsIn, type KeptPrintout } from './printouts.js';

export interface Placed {
  readonly printout: KeptPrintout;
  /** Empty where it names no folder of this project. */
  readonly named: readonly string[];
}

function rootsAt({ survey, roots }: Project, folder: string | undefined): string[] {
  return bestOf(distinct([...roots, ...survey.roots]), (root) => sharedEnd(folder ?? '', root));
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

/** Of a log with several folders that are all unknown here, the folders of which this root declares most. */
function ofLikeliestFolders(graph: Graph, printouts: readonly KeptPrintout[]): ReadonlySet<string | undefined> {
  const shares = new Map<string | undefined, number>();
  for (const printout of printouts.filter(({ folder }) => folder !== undefined)) {
    const share = averageOf(declaredAmong(graph, printout));
    shares.set(printout.folder, Math.max(share, shares.get(printout.folder) ?? 0));
  }
  const best = [...shares.values()].reduce((most, share) => Math.max(most, share), 0);
  return new Set([undefined, ...[...shares].flatMap(([folder, share]) => (share === best ? [folder] : []))]);
}

/** For one root by itself: all but what is another's. */
export function printoutsFor(project: Project, root: string, graph: Graph): KeptPrintout[] {
  const placed = placedIn(project);
  if (!project.survey.roots.length || project.files.has(root)) return placed.map(({ printout }) => printout);
  const isNamed = placed.some(({ named, printout }) => printout.folder !== undefined && named.includes(root));
  const unnamed = placed.flatMap(({ named, printout }) => (named.length ? [] : printout));
  const folders = ofLikeliestFolders(graph, isNamed ? [] : unnamed);
  const isForRoot = ({ named, printout }: Placed): boolean =>
    named.length
      ? named.includes(root) || named.includes(ALL_ROOTS)
      : root !== ALL_ROOTS && folders.has(printout.folder);
  return placed.filter(isForRoot).map(({ printout }) => printout);
}
