import {
  ALL_ROOTS,
  analyseRoot,
  diagnosticKey,
  earlierOf,
  handoversOf,
  isAffected,
  NOTHING_EARLIER,
  onlySince,
  reviewOf,
  sharedStateCaveats,
  unreviewed,
  withReview,
  withoutOldSince,
  type Analysis,
  type Earlier,
  type Handovers,
  type Host,
  type PartlyOpen,
  type Project,
  type Review,
  type SinceReport,
  type Summary,
} from '../../analysis/index.js';
import { InputError } from '../../parser/index.js';
import type { Target } from '../target.js';
import { deletedRoots } from './deleted-roots.js';
import { notChecked, reasonFor } from './not-checked.js';
import { openOldProject, treeAt, type OldProject } from './old-project.js';
import { inverted } from './renamed-roots.js';
import { shortcomingsOf, withoutTodaysDownloads } from './unbuilt.js';
import { editedVariableFiles, submoduleCaveats, unusedFileCaveats } from './unused-edits.js';

/** One root beside its earlier revision. */
export interface Compared {
  /** With the findings that only the comparison shows. */
  readonly analysis: Analysis;
  /** Leaves out of its summary what the earlier revision had too, and adds what the branch does. */
  readonly news: (summary: Summary) => Summary;
}

export interface Comparison {
  readonly of: (analysis: Analysis) => Promise<Compared>;
  /** The news in a root that could not be checked. */
  readonly ofUnchecked: (summary: Summary) => Promise<Summary>;
  /** What is said once, at the top of the report. */
  readonly ofAll: (summaries: readonly Summary[]) => Promise<Pick<SinceReport, 'affectedRoots' | 'deletedRoots'>>;
}

/** Undefined for a root that was not there. */
async function analyseThen(old: OldProject, root: string, now: Analysis): Promise<Analysis | undefined> {
  const { project, failures } = old;
  if (failures.has(root)) throw failures.get(root);
  if (root === ALL_ROOTS ? !project.roots.length : !project.roots.includes(root)) return undefined;
  const { scenario, isOneOfAll, replace, change } = now.options;
  const options = { scenario, isOneOfAll, replace, change };
  const then = await analyseRoot(project, root, options);
  const own = withoutTodaysDownloads(old, then, now);
  return own ? analyseRoot(own, root, options) : then;
}

function failedEarlier(error: unknown, revision: string): Earlier {
  const sentence = `\`${revision}\` could not be checked, so all of today is reported as new: ${reasonFor(error)}`;
  return { ...NOTHING_EARLIER, unbuilt: [sentence] };
}

function compared(now: Analysis, earlier: Earlier, review: Review, revision: string): Compared {
  const analysis = withReview(now, review);
  return { analysis, news: (summary) => onlySince(summary, analysis, earlier, review.report, revision) };
}

function uncompared(now: Analysis, error: unknown, revision: string): Compared {
  const review = unreviewed(now.subject.evaluated && `\`${revision}\` could not be checked`);
  return compared(now, failedEarlier(error, revision), review, revision);
}

async function compareRoot(
  old: OldProject,
  now: Analysis,
  { reads }: Handovers,
  unused: readonly string[],
  revision: string,
): Promise<Compared> {
  const root = old.renames.get(now.root) ?? now.root;
  const newNames = inverted(old.renames);
  try {
    const then = await analyseThen(old, root, now);
    const earlier = then ? earlierOf(then, (id) => newNames.get(id) ?? id) : NOTHING_EARLIER;
    const foretold = reviewOf(then, now, reads.get(now.root));
    const caveats = [...foretold.report.caveats, ...(then ? unused : sharedStateCaveats(old.project, now))];
    const review = { ...foretold, report: { ...foretold.report, caveats } };
    return compared(now, { ...earlier, ...shortcomingsOf(old, root, then, now, revision) }, review, revision);
  } catch (error) {
    return uncompared(now, error, revision);
  }
}

/** For a root that today is past a limit: only the same refusal can be old. */
async function earlierRefusal({ project, failures }: OldProject, root: string): Promise<Earlier> {
  const error = failures.get(root) ?? (await analyseRoot(project, root).catch((thrown: unknown) => thrown));
  if (!(error instanceof InputError)) return NOTHING_EARLIER;
  const diagnostics = notChecked(root, error).diagnostics.map((each) => diagnosticKey(project.files, each));
  return { ...NOTHING_EARLIER, diagnostics };
}

function affectedAmong(summaries: readonly Summary[], order: readonly string[]): string[] {
  const affected = new Set(summaries.flatMap(({ root, since }) => (since && isAffected(since) ? root : [])));
  return [...new Set([...order, ...affected])].filter((root) => affected.has(root));
}

async function handoversIn({ project, renames }: OldProject, now: Project): Promise<Handovers> {
  if (now.roots.length < 2) return { order: [], reads: new Map() };
  const wereThere = new Set(project.roots);
  return handoversOf(project, now, (root) => [renames.get(root) ?? root].find((name) => wereThere.has(name)));
}

export async function comparisonWith(
  revision: string,
  target: Target,
  now: PartlyOpen,
  host: Host,
): Promise<Comparison> {
  const tree = treeAt(revision, target);
  try {
    const old = await openOldProject(tree, target, now, host);
    const handovers = await handoversIn(old, now.project);
    const edited = editedVariableFiles(tree, now.project.source.place.folder);
    const unusedIn = (analysis: Analysis): string[] => [
      ...unusedFileCaveats(edited, analysis),
      ...submoduleCaveats(tree, analysis),
    ];
    return {
      of: (analysis) => compareRoot(old, analysis, handovers, unusedIn(analysis), revision),
      ofUnchecked: async (summary) =>
        withoutOldSince(summary, now.project.files, await earlierRefusal(old, summary.root), revision),
      ofAll: async (summaries) => ({
        affectedRoots: affectedAmong(summaries, handovers.order),
        deletedRoots: summaries[0]?.root === ALL_ROOTS ? await deletedRoots(tree, target, old, now, host) : [],
      }),
    };
  } catch (error) {
    return {
      of: (analysis) => Promise.resolve(uncompared(analysis, error, revision)),
      ofUnchecked: (summary) => Promise.resolve(summary),
      ofAll: () => Promise.resolve({ affectedRoots: [], deletedRoots: [] }),
    };
  }
}

/** One root as it was at a revision. Undefined where it was not there. */
export async function analysisAt(
  revision: string,
  target: Target,
  now: Analysis,
  host: Host,
): Promise<Analysis | undefined> {
  const old = await openOldProject(
    treeAt(revision, target),
    target,
    { project: now.project, failures: new Map() },
    host,
  );
  return analyseThen(old, old.renames.get(now.root) ?? now.root, now);
}
