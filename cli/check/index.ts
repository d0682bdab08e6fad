import { resolve } from 'node:path';
import { fails, repositoryToMarkdown, statusOfAll, toMarkdown, toSarif } from '../../analysis/index.js';
import { InputError } from '../../parser/index.js';
import { namesAddresses } from '../analysis-flags.js';
import { portablePath } from '../evidence.js';
import { penFor, printable } from '../terminal.js';
import { repositoryReport, textReport } from '../text-report.js';
import { VERSION } from '../version.js';
import { analyseWorkspace, openSeveral, openWorkspace, type Workspace } from '../workspace.js';
import { checkOne, checkRoots, type Checked } from './roots.js';
import { readSettings, type CheckFlags, type Settings } from './settings.js';

function report(workspace: Workspace, checked: readonly Checked[], settings: Settings): string {
  const summaries = checked.map(({ summary }) => summary);
  const [first, ...roots] = summaries;
  if (!first) return '';
  const pathOf = (file: string): string => portablePath('.', resolve(workspace.base, file));
  const view = { pen: penFor(process.stdout), files: workspace.files, isVerbose: settings.verbose === true };
  switch (settings.format) {
    case 'json':
      return `${JSON.stringify(roots.length ? { ...first, status: statusOfAll(summaries), roots } : first)}\n`;
    case 'sarif':
      return `${JSON.stringify(toSarif(summaries, VERSION, pathOf, [...workspace.files.keys()]), undefined, 2)}\n`;
    case 'markdown':
      return roots.length ? repositoryToMarkdown(summaries) : toMarkdown(first);
    case 'text':
      return roots.length ? repositoryReport(view, checked) : textReport(view, first, checked[0]?.order);
  }
}

async function withBaseline(
  checked: readonly Checked[],
  { base }: Workspace,
  file: string | undefined,
): Promise<readonly Checked[]> {
  if (file === undefined) return checked;
  const filter = (await import('./baseline.js')).baselineFilter(file, base);
  return checked.map(({ summary, order }) => ({ summary: filter(summary), order }));
}

export async function check(paths: readonly string[], flags: CheckFlags): Promise<void> {
  const [path = '.', another] = paths;
  const settings = await readSettings(another === undefined ? path : '.', flags);
  const extent = flags.allRoots ? 'tree' : 'root';
  if (another !== undefined && (namesAddresses(flags) || flags.root !== undefined))
    throw new InputError('--root, --replace and --change take one PATH.');
  const workspace = await (another === undefined
    ? openWorkspace(path, extent, settings)
    : openSeveral(paths, extent, settings));
  const earlier =
    flags.since === undefined
      ? undefined
      : await (await import('./revision.js')).workspaceAt(flags.since, workspace, settings);
  const isRepository = workspace.isFolder && (flags.allRoots === true || another !== undefined);
  const found = isRepository
    ? await checkRoots(workspace, settings, earlier)
    : [await checkOne(await analyseWorkspace(workspace, settings), settings, earlier)];

  if (flags.writeBaseline !== undefined) {
    const { writeBaseline } = await import('./baseline.js');
    const count = writeBaseline(
      flags.writeBaseline,
      workspace.base,
      found.map(({ summary }) => summary),
    );
    return console.error(`Wrote ${printable(flags.writeBaseline)}, with ${count} known cycles and findings.`);
  }
  const checked = await withBaseline(found, workspace, settings.baseline);
  process.stdout.write(report(workspace, checked, settings));
  process.exitCode = checked.some(({ summary }) => fails(summary, settings.failOn)) ? 1 : 0;
}
