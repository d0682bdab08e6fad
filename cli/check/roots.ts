import {
  ALL_ROOTS,
  analyseRoot,
  describeOrder,
  onlySince,
  statusLine,
  summarise,
  verdictOf,
  withFixes,
  withGraph,
  type Analysis,
  type Diagnosis,
  type Earlier,
  type OrderReport,
  type Project,
  type Shown,
  type Summary,
} from '../../analysis/index.js';
import { gap, InputError } from '../../parser/index.js';
import { optionsFromFlags } from '../analysis-flags.js';
import { showProgress } from '../progress.js';
import type { CheckFlags } from './flags.js';

/** One root's part of a check. The analysis is let go, so that a big repository fits in memory. */
export interface Checked {
  readonly summary: Summary;
  readonly order: OrderReport | undefined;
}

/** What is the same for every root of one check. */
export interface Check {
  readonly flags: CheckFlags;
  readonly shown: Shown;
  readonly earlierOf: ((analysis: Analysis) => Promise<Earlier>) | undefined;
  readonly withoutKnown: ((summary: Summary) => Summary) | undefined;
}

function unreadable(root: string, { message }: InputError): Diagnosis {
  const diagnostics = [gap('error', `\`${root}\` was not checked: ${message}`)];
  const verdict = verdictOf({ cycles: [], diagnostics });
  return {
    version: 1,
    status: statusLine(verdict),
    verdict,
    input: 'configuration',
    about: { caption: 'Not checked.' },
    root,
    counts: { nodes: 0, edges: 0, resources: 0, modules: 0 },
    cycles: [],
    dataSources: [],
    findings: [],
    diagnostics,
    nodes: [],
    edges: [],
    order: { create: [], destroy: [], longestChain: [], blocked: [], dependsOn: [] },
  };
}

export async function checkOne(analysis: Analysis, { flags, shown, earlierOf, withoutKnown }: Check): Promise<Checked> {
  const { format, order, since } = flags;
  let summary = summarise(analysis);
  if (earlierOf && since) summary = onlySince(summary, analysis, await earlierOf(analysis), since);
  summary = withFixes(withoutKnown?.(summary) ?? summary, analysis, shown);
  const hasOrder = format === 'text' && (order === true || (analysis.root === ALL_ROOTS && summary.cycles.length > 0));
  return {
    summary: format === 'json' ? withGraph(summary, analysis) : summary,
    order: hasOrder ? describeOrder(analysis) : undefined,
  };
}

/** The graph between the roots comes first, then each root. One that cannot be read stops no other. */
export async function checkRoots(project: Project, check: Check): Promise<Checked[]> {
  const { roots } = project;
  const options = { ...optionsFromFlags(check.flags), isOneOfAll: true };
  const checked: Checked[] = [];
  for (const [i, root] of [ALL_ROOTS, ...roots].entries()) {
    if (i) showProgress(`Checking root ${i} of ${roots.length}: ${root}`);
    try {
      checked.push(await checkOne(await analyseRoot(project, root, options), check));
    } catch (error) {
      if (!(error instanceof InputError) || root === ALL_ROOTS) throw error;
      checked.push({ summary: unreadable(root, error), order: undefined });
    }
  }
  showProgress('');
  return checked;
}
