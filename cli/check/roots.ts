import {
  ALL_ROOTS,
  CANNOT_TELL,
  describeAll,
  describeOrder,
  earlierOf,
  NOTHING_EARLIER,
  onlySince,
  summarise,
  type Analysis,
  type Diagnosis,
  type Earlier,
  type OrderReport,
  type Summary,
} from '../../analysis/index.js';
import { InputError } from '../../parser/index.js';
import { optionsFromFlags } from '../analysis-flags.js';
import { showProgress } from '../progress.js';
import { analyseRoot, type Workspace } from '../workspace.js';
import { withRuleLevels, type Settings } from './settings.js';

/** One root's part of a check. The analysis is let go, so that a big repository fits in memory. */
export interface Checked {
  readonly summary: Summary;
  readonly order: OrderReport | undefined;
}

function unreadable(root: string, { message }: InputError): Diagnosis {
  return {
    version: 1,
    status: CANNOT_TELL,
    input: 'configuration',
    root,
    counts: { nodes: 0, edges: 0, resources: 0, modules: 0 },
    cycles: [],
    dataSources: [],
    findings: [],
    diagnostics: [{ severity: 'error', message: `\`${root}\` was not checked: ${message}` }],
    nodes: [],
    edges: [],
    order: { create: [], destroy: [], longestChain: [], blocked: [], dependsOn: [] },
  };
}

async function earlierAt(earlier: Workspace, { root, options }: Analysis): Promise<Earlier> {
  if (!earlier.roots.length || (root !== ALL_ROOTS && !earlier.roots.includes(root))) return NOTHING_EARLIER;
  const { scenario, roots } = options;
  try {
    return earlierOf(await analyseRoot(earlier, root, { scenario, roots: roots && earlier.roots }));
  } catch (error) {
    if (error instanceof InputError) return NOTHING_EARLIER;
    throw error;
  }
}

export async function checkOne(
  analysis: Analysis,
  settings: Settings,
  earlier: Workspace | undefined,
): Promise<Checked> {
  const { format, order, since } = settings;
  let summary = format === 'json' ? describeAll(analysis) : summarise(analysis);
  if (earlier && since) summary = onlySince(summary, analysis, await earlierAt(earlier, analysis), since);
  const hasOrder =
    format === 'text' && (order === true || (analysis.subject.kind === 'roots' && summary.cycles.length > 0));
  return { summary: withRuleLevels(summary, settings), order: hasOrder ? describeOrder(analysis) : undefined };
}

/** The graph between the roots comes first, then each root. One that cannot be read stops no other. */
export async function checkRoots(
  workspace: Workspace,
  settings: Settings,
  earlier: Workspace | undefined,
): Promise<Checked[]> {
  const { roots } = workspace;
  if (!roots.length) throw new InputError(`There is no root module to check in ${workspace.base}.`);
  const checked: Checked[] = [];
  for (const [i, root] of [ALL_ROOTS, ...roots].entries()) {
    if (i) showProgress(`Checking root ${i} of ${roots.length}: ${root}`);
    try {
      const analysis = await analyseRoot(workspace, root, { ...optionsFromFlags(settings), roots });
      // A value on the command line is meant for those roots that have the variable.
      const diagnostics = analysis.diagnostics.filter(({ code }) => code !== 'unused-value');
      checked.push(await checkOne({ ...analysis, diagnostics }, settings, earlier));
    } catch (error) {
      if (!(error instanceof InputError) || root === ALL_ROOTS) throw error;
      checked.push({ summary: unreadable(root, error), order: undefined });
    }
  }
  showProgress('');
  return checked;
}
