import {
  ALL_ROOTS,
  analyseRoot,
  describeOrder,
  printoutsByRoot,
  summarise,
  withFixes,
  withGraph,
  withoutRepeats,
  withRepeats,
  type Analysis,
  type OrderReport,
  type PartlyOpen,
  type Place,
  type Summary,
} from '../../analysis/index.js';
import { InputError } from '../../parser/index.js';
import { optionsFromFlags } from '../analysis-flags.js';
import { showProgress } from '../progress.js';
import type { Compared, Comparison } from './earlier.js';
import type { CheckFlags } from './flags.js';
import { notChecked } from './not-checked.js';
import { callsOfDownloads } from './sarif-paths.js';
import type { ShownIn } from './shown.js';

/** One root's part of a check. The analysis is let go, so that a big repository fits in memory. */
export interface Checked {
  readonly summary: Summary;
  readonly order: OrderReport | undefined;
  /** Only for SARIF. */
  readonly callsOfDownloads?: ReadonlyMap<string, Place> | undefined;
  /** Set where the fault is Unknot's own, which nothing makes old. */
  readonly hasCrashed?: true;
}

/** What is the same for every root of one check. */
export interface Check {
  readonly flags: CheckFlags;
  readonly shown: ShownIn;
  readonly compare: Comparison | undefined;
  readonly withoutKnown: ((summary: Summary) => Summary) | undefined;
}

const unknownIn = (summary: Summary, check: Check): Summary => check.withoutKnown?.(summary) ?? summary;

/** A baseline records, and a comparison judges, each of the objects that a finding stands for. */
function summaryOf(analysis: Analysis, compared: Compared | undefined, check: Check): Summary {
  const summary = summarise(analysis);
  if (check.flags.writeBaseline !== undefined) return withRepeats(summary, analysis);
  if (!compared && !check.withoutKnown) return summary;
  const all = withRepeats(summary, analysis);
  return withoutRepeats(unknownIn(compared?.news(all) ?? all, check));
}

export async function checkOne(today: Analysis, check: Check): Promise<Checked> {
  const { format, order } = check.flags;
  const compared = await check.compare?.of(today);
  const analysis = compared?.analysis ?? today;
  const reported = summaryOf(analysis, compared, check);
  const summary = withFixes(reported, analysis, check.shown(reported));
  const hasOrder = format === 'text' && (order === true || (analysis.root === ALL_ROOTS && summary.cycles.length > 0));
  return {
    summary: format === 'json' ? withGraph(summary, analysis) : summary,
    order: hasOrder ? describeOrder(analysis) : undefined,
    callsOfDownloads: format === 'sarif' ? callsOfDownloads(analysis) : undefined,
  };
}

async function failed(root: string, error: unknown, check: Check): Promise<Checked> {
  const summary = notChecked(root, error);
  if (!(error instanceof InputError)) return { summary, order: undefined, hasCrashed: true };
  return { summary: unknownIn((await check.compare?.ofUnchecked(summary)) ?? summary, check), order: undefined };
}

/** The graph between the roots comes first, then each root. Nothing that goes wrong in one stops another. */
export async function checkRoots({ project, failures }: PartlyOpen, check: Check): Promise<Checked[]> {
  const { roots } = project;
  const { flags, compare } = check;
  const skipsReadTimes = flags.format === 'text' && !flags.verbose && !compare;
  const options = { ...optionsFromFlags(flags), isOneOfAll: true, skipsReadTimes };
  const printed = await printoutsByRoot(project);
  const checked: Checked[] = [];
  for (const [i, root] of [ALL_ROOTS, ...roots].entries()) {
    if (i) showProgress(`Checking root ${i} of ${roots.length}: ${root}`);
    try {
      checked.push(
        await checkOne(await analyseRoot(project, root, { ...options, printouts: printed.get(root) }), check),
      );
    } catch (error) {
      checked.push(await failed(root, error, check));
    }
  }
  for (const [root, error] of failures) checked.push(await failed(root, error, check));
  showProgress('');
  return checked;
}

/** The first summary is the top of the report, which says what the branch does to the roots as a whole. */
export async function withAffectedRoots(checked: readonly Checked[], { compare }: Check): Promise<Checked[]> {
  const [first, ...others] = checked;
  const since = first?.summary.since;
  if (!first || !since || !compare) return [...checked];
  const ofAll = await compare.ofAll(checked.map(({ summary }) => summary));
  return [{ ...first, summary: { ...first.summary, since: { ...since, ...ofAll } } }, ...others];
}
