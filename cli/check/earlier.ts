import {
  ALL_ROOTS,
  analyseRoot,
  diagnosticKey,
  earlierOf,
  NOTHING_EARLIER,
  onlySince,
  withoutOldSince,
  type Analysis,
  type Earlier,
  type Host,
  type PartlyOpen,
  type Summary,
} from '../../analysis/index.js';
import { InputError } from '../../parser/index.js';
import type { Target } from '../target.js';
import { notChecked, reasonFor } from './not-checked.js';
import { openOldProject, treeAt, type OldProject } from './old-project.js';
import { inverted } from './renamed-roots.js';
import { shortcomingsOf, withoutTodaysDownloads } from './unbuilt.js';

/** Leaves out of a root's summary what an earlier revision had too. A root that was not checked has no analysis. */
export type Comparison = (summary: Summary, analysis: Analysis | undefined) => Promise<Summary>;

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

async function earlierFor(old: OldProject, now: Analysis, revision: string): Promise<Earlier> {
  const root = old.renames.get(now.root) ?? now.root;
  const newNames = inverted(old.renames);
  try {
    const then = await analyseThen(old, root, now);
    const earlier = then ? earlierOf(then, (id) => newNames.get(id) ?? id) : NOTHING_EARLIER;
    return { ...earlier, ...shortcomingsOf(old, root, then, now, revision) };
  } catch (error) {
    return failedEarlier(error, revision);
  }
}

/** For a root that today is past a limit: only the same refusal can be old. */
async function earlierRefusal({ project, failures }: OldProject, root: string): Promise<Earlier> {
  const error = failures.get(root) ?? (await analyseRoot(project, root).catch((thrown: unknown) => thrown));
  if (!(error instanceof InputError)) return NOTHING_EARLIER;
  const diagnostics = notChecked(root, error).diagnostics.map((each) => diagnosticKey(project.files, each));
  return { ...NOTHING_EARLIER, diagnostics };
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
    return async (summary, analysis) =>
      analysis
        ? onlySince(summary, analysis, await earlierFor(old, analysis, revision), revision)
        : withoutOldSince(summary, now.project.files, await earlierRefusal(old, summary.root), revision);
  } catch (error) {
    const earlier = failedEarlier(error, revision);
    return (summary, analysis) => Promise.resolve(analysis ? onlySince(summary, analysis, earlier, revision) : summary);
  }
}
