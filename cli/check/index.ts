import { resolve } from 'node:path';
import {
  counted,
  createHost,
  fails,
  namesAddresses,
  openAroundFailures,
  repositoryToMarkdown,
  statusLine,
  toMarkdown,
  toSarif,
  verdictOnAll,
  type Host,
  type PartlyOpen,
  type Project,
  type Summary,
} from '../../analysis/index.js';
import { InputError, isInputPath } from '../../parser/index.js';
import { analyseInContext } from '../open-path.js';
import { targetOf, targetOfSeveral, type Target } from '../target.js';
import { penFor, printable } from '../terminal.js';
import { repositoryReport, textReport } from '../text-report.js';
import { VERSION } from '../version.js';
import type { CheckFlags } from './flags.js';
import { checkOne, checkRoots, withAffectedRoots, type Check, type Checked } from './roots.js';
import { pathInRepository } from './sarif-paths.js';
import { shownBy } from './shown.js';
import { withoutSecrets } from './without-secrets.js';

function jsonOf([first, ...roots]: readonly Summary[]): object | undefined {
  if (!first || !roots.length) return first;
  const verdict = verdictOnAll([first, ...roots]);
  const printed = [first, ...roots].filter(({ reported }) => reported);
  const reported = printed.flatMap(({ root, reported: errors = [] }) => errors.map((error) => ({ ...error, root })));
  return { ...first, status: statusLine(verdict), verdict, reported: printed.length ? reported : undefined, roots };
}

function sarifOf(target: Target, { files }: Project, checked: readonly Checked[]): object {
  const summaries = checked.map(({ summary }) => summary);
  const paths = [...files.keys()].filter(isInputPath);
  // Roots share a download, and the first of them reports it.
  const calls = new Map(checked.toReversed().flatMap(({ callsOfDownloads = [] }) => [...callsOfDownloads]));
  return toSarif(summaries, VERSION, pathInRepository(target), paths, calls);
}

async function report(
  target: Target,
  project: Project,
  checked: readonly Checked[],
  flags: CheckFlags,
): Promise<string> {
  const summaries = checked.map(({ summary }) => summary);
  const [first, another] = checked;
  if (!first) return '';
  const view = { pen: penFor(process.stdout), isVerbose: flags.verbose === true };
  switch (flags.format) {
    case 'json':
      return `${JSON.stringify(jsonOf(summaries))}\n`;
    case 'sarif':
      return `${JSON.stringify(sarifOf(target, project, checked), undefined, 2)}\n`;
    case 'markdown':
      return another ? repositoryToMarkdown(summaries) : toMarkdown(first.summary);
    case 'text':
      return withoutSecrets(project, (textAt) =>
        another
          ? repositoryReport({ ...view, textAt }, checked)
          : textReport({ ...view, textAt }, first.summary, first.order),
      );
  }
}

async function prepareCheck(
  target: Target,
  opened: PartlyOpen,
  flags: CheckFlags,
  host: Host,
  isRepository: boolean,
): Promise<Check> {
  const { since, writeBaseline } = flags;
  const { base } = target;
  const { project } = opened;
  const { baseline: ofSettings } = project.settings;
  const baseline =
    writeBaseline === undefined ? (flags.baseline ?? (ofSettings && resolve(base, ofSettings))) : undefined;
  return {
    flags,
    shown: shownBy(flags, isRepository),
    compare:
      since === undefined
        ? undefined
        : await (await import('./earlier.js')).comparisonWith(since, target, opened, host),
    withoutKnown:
      baseline === undefined ? undefined : (await import('./baseline.js')).baselineFilter(baseline, base, project),
  };
}

async function checkTarget(target: Target, flags: CheckFlags, isRepository: boolean): Promise<[Project, Checked[]]> {
  const host = createHost();
  if (!isRepository) {
    const analysis = await analyseInContext(target, flags, host);
    const { project } = analysis;
    const opened = { project, failures: new Map() };
    const check = await prepareCheck(target, opened, flags, host, false);
    return [project, await withAffectedRoots([await checkOne(analysis, check)], check)];
  }
  const opened = await openAroundFailures(host.open, target.source, target.request);
  const { project, failures } = opened;
  if (!project.roots.length && !failures.size)
    throw new InputError(`There is no root module to check in ${target.base}.`);
  const check = await prepareCheck(target, opened, flags, host, true);
  return [project, await withAffectedRoots(await checkRoots(opened, check), check)];
}

export async function check(paths: readonly string[], flags: CheckFlags): Promise<void> {
  const [path = '.', another] = paths;
  const areSeveral = another !== undefined;
  if (areSeveral && (namesAddresses(flags) || flags.root !== undefined))
    throw new InputError('--root, --replace and --change take one PATH.');
  const target = await (areSeveral ? targetOfSeveral(paths, flags) : targetOf(path, flags));
  const isRepository = target.kind === 'folder' && (flags.allRoots === true || areSeveral);
  const [project, checked] = await checkTarget(target, flags, isRepository);
  const summaries = checked.map(({ summary }) => summary);

  if (flags.writeBaseline !== undefined) {
    const count = (await import('./baseline.js')).writeBaseline(flags.writeBaseline, target.base, project, summaries);
    return console.error(`Wrote ${printable(flags.writeBaseline)}, with ${counted(count, 'known problem')}.`);
  }
  process.stdout.write(await report(target, project, checked, flags));
  const failOn = flags.failOn ?? project.settings.failOn;
  const hasCrashed = failOn !== 'never' && checked.some((each) => each.hasCrashed);
  process.exitCode = hasCrashed || summaries.some((summary) => fails(summary, failOn)) ? 1 : 0;
}
