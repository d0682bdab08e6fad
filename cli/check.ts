import { relative, resolve, sep } from 'node:path';
import {
  ALL_ROOTS,
  analyse,
  describeAll,
  describeOrder,
  hasErrors,
  summarise,
  toMarkdown,
  toSarif,
  type Analysis,
  type Summary,
} from '../analysis/index.js';
import { penFor } from './terminal.js';
import { textReport } from './text-report.js';
import { VERSION } from './version.js';
import { analyseWorkspace, readWorkspace, type InputFlags, type Workspace } from './workspace.js';

interface CheckFlags extends InputFlags {
  readonly format: 'text' | 'json' | 'markdown' | 'sarif';
  readonly allRoots?: boolean;
  readonly order?: boolean;
}

/** The graph between the roots comes first, then each root. */
async function analyseAllRoots({ files, roots, modules }: Workspace, { scenario }: CheckFlags): Promise<Analysis[]> {
  const analyses = [];
  for (const root of [ALL_ROOTS, ...roots]) {
    const analysis = await analyse(files, { root, scenario, fragment: false }, modules);
    // With itself as its only root, an analysis does not repeat the findings between roots.
    analyses.push(root === ALL_ROOTS ? analysis : { ...analysis, roots: [root] });
  }
  return analyses;
}

/** A finding in a module that many roots call is one thing to read. */
function withoutRepeats(summaries: readonly Summary[]): Summary[] {
  const seen = new Set<string>();
  return summaries.map((summary) => ({
    ...summary,
    findings: summary.findings.filter(({ rule, severity, location }) => {
      const key = JSON.stringify([rule, severity, location]);
      return !seen.has(key) && seen.add(key);
    }),
  }));
}

export async function check(path: string, flags: CheckFlags): Promise<void> {
  const workspace = readWorkspace(path, flags.allRoots ? 'tree' : 'root', flags.root);
  const analyses =
    flags.allRoots && workspace.isFolder
      ? await analyseAllRoots(workspace, flags)
      : [await analyseWorkspace(workspace, flags)];
  const summaries: Summary[] =
    flags.format === 'json' ? analyses.map(describeAll) : withoutRepeats(analyses.map(summarise));
  const [first, ...roots] = summaries;
  const pen = penFor(process.stdout);
  const asText = (analysis: Analysis, i: number): string[] => {
    const order = flags.order || analysis.input === 'roots' ? describeOrder(analysis) : undefined;
    return summaries.slice(i, i + 1).map((summary) => textReport(pen, analysis.files, summary, order));
  };
  const print = {
    text: () => analyses.flatMap(asText).join('\n'),
    json: () => `${JSON.stringify(roots.length ? { ...first, roots } : first)}\n`,
    markdown: () => summaries.map(toMarkdown).join('\n'),
    sarif: () =>
      `${JSON.stringify(
        toSarif(summaries, VERSION, (file) => relative('.', resolve(workspace.base, file)).split(sep).join('/')),
        null,
        2,
      )}\n`,
  };
  process.stdout.write(print[flags.format]());
  process.exitCode = summaries.some(hasErrors) ? 1 : 0;
}
