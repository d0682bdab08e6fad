import { resolve } from 'node:path';
import {
  createHost,
  fails,
  namesAddresses,
  repositoryToMarkdown,
  statusLine,
  toMarkdown,
  toSarif,
  verdictOnAll,
  type Host,
  type Project,
  type Summary,
} from '../../analysis/index.js';
import { InputError, isInputPath } from '../../parser/index.js';
import { analyseInContext } from '../open-path.js';
import { portablePath } from '../paths.js';
import { targetOf, targetOfSeveral, type Target } from '../target.js';
import { penFor, printable } from '../terminal.js';
import { repositoryReport, textReport } from '../text-report.js';
import { VERSION } from '../version.js';
import type { CheckFlags } from './flags.js';
import { checkOne, checkRoots, type Check, type Checked } from './roots.js';
import { shownBy } from './shown.js';
import { withoutSecrets } from './without-secrets.js';

function jsonOf([first, ...roots]: readonly Summary[]): object | undefined {
  if (!first || !roots.length) return first;
  const verdict = verdictOnAll([first, ...roots]);
  return { ...first, status: statusLine(verdict), verdict, roots };
}

async function report(
  { base }: Target,
  project: Project,
  checked: readonly Checked[],
  flags: CheckFlags,
): Promise<string> {
  const { files } = project;
  const summaries = checked.map(({ summary }) => summary);
  const [first, another] = checked;
  if (!first) return '';
  const pathOf = (file: string): string => portablePath('.', resolve(base, file));
  const view = { pen: penFor(process.stdout), isVerbose: flags.verbose === true };
  switch (flags.format) {
    case 'json':
      return `${JSON.stringify(jsonOf(summaries))}\n`;
    case 'sarif':
      return `${JSON.stringify(toSarif(summaries, VERSION, pathOf, [...files.keys()].filter(isInputPath)), undefined, 2)}\n`;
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
  project: Project,
  flags: CheckFlags,
  host: Host,
  isRepository: boolean,
): Promise<Check> {
  const { since, writeBaseline } = flags;
  const { base } = target;
  const { baseline: ofSettings } = project.settings;
  const baseline =
    writeBaseline === undefined ? (flags.baseline ?? (ofSettings && resolve(base, ofSettings))) : undefined;
  return {
    flags,
    shown: shownBy(flags, isRepository),
    earlierOf:
      since === undefined
        ? undefined
        : await (await import('./earlier.js')).earlierReader(since, target, project, host),
    withoutKnown: baseline === undefined ? undefined : (await import('./baseline.js')).baselineFilter(baseline, base),
  };
}

async function checkTarget(target: Target, flags: CheckFlags, isRepository: boolean): Promise<[Project, Checked[]]> {
  const host = createHost();
  if (!isRepository) {
    const analysis = await analyseInContext(target, flags, host);
    const { project } = analysis;
    return [project, [await checkOne(analysis, await prepareCheck(target, project, flags, host, false))]];
  }
  const project = await host.open(target.source, target.request);
  if (!project.roots.length) throw new InputError(`There is no root module to check in ${target.base}.`);
  return [project, await checkRoots(project, await prepareCheck(target, project, flags, host, true))];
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
    const count = (await import('./baseline.js')).writeBaseline(flags.writeBaseline, target.base, summaries);
    return console.error(`Wrote ${printable(flags.writeBaseline)}, with ${count} known cycles and findings.`);
  }
  process.stdout.write(await report(target, project, checked, flags));
  const failOn = flags.failOn ?? project.settings.failOn;
  process.exitCode = summaries.some((summary) => fails(summary, failOn)) ? 1 : 0;
}
