import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { FailOn, Summary } from '../../analysis/index.js';
import { gravestFirst, type Severity } from '../../parser/index.js';
import { namesAddresses } from '../analysis-flags.js';
import { portablePath, readNamedText } from '../evidence.js';
import { repositoryTop } from '../read-files.js';
import type { InputFlags } from '../workspace.js';
import { isInside } from '../write-changes.js';
import type { SettingsFile } from './settings-file.js';

export interface CheckFlags extends InputFlags {
  readonly format: 'text' | 'json' | 'markdown' | 'sarif';
  readonly allRoots?: boolean;
  readonly order?: boolean;
  readonly verbose?: boolean;
  readonly exclude?: readonly string[];
  readonly failOn?: FailOn | undefined;
  readonly since?: string;
  readonly baseline?: string | undefined;
  readonly writeBaseline?: string;
}

/** The flags, with the defaults of `unknot.config.json` filled in. */
export interface Settings extends CheckFlags {
  readonly rules: Readonly<Record<string, Severity | 'off' | undefined>>;
}

const FILE_NAME = 'unknot.config.json';

/** The nearest one at or above `start`, up to the top of the repository, or else of the current folder. */
function findSettingsFile(start: string): string | undefined {
  const top = repositoryTop(start) ?? (isInside('.', start) ? resolve() : resolve(start));
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, FILE_NAME))) return join(folder, FILE_NAME);
    if (folder === top || folder === dirname(folder)) return undefined;
  }
}

/** `examples/**` and `examples` both take in that folder and all below it. */
async function excluder(
  base: string,
  globsByFolder: readonly [string, readonly string[]][],
): Promise<Settings['isExcluded']> {
  if (!globsByFolder.some(([, globs]) => globs.length)) return undefined;
  const { default: picomatch } = await import('picomatch/posix');
  const matchers = globsByFolder.map(([folder, globs]) => {
    const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, '')).flatMap((glob) => [glob, `${glob}/**`]);
    return { folder, matches: picomatch(patterns, { dot: true }) };
  });
  return (root) => matchers.some(({ folder, matches }) => matches(portablePath(folder, join(base, root))));
}

/** `path` is the one PATH, or the current folder for several. */
export async function readSettings(path: string, flags: CheckFlags): Promise<Settings> {
  const base = path !== '-' && statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path);
  const found = existsSync(base) ? findSettingsFile(base) : undefined;
  let file: SettingsFile = {};
  if (found) {
    const { parseJsonFile, SETTINGS_FILE } = await import('./settings-file.js');
    file = parseJsonFile(portablePath('.', found), readNamedText(FILE_NAME, found), SETTINGS_FILE);
  }
  const folder = dirname(found ?? base);
  const fromFile = (name: string): string => resolve(folder, name);
  const variables = [...(file.varFile ?? []).map((name) => ({ file: fromFile(name) })), ...(flags.variables ?? [])];
  return {
    ...flags,
    rules: file.rules ?? {},
    scenario: flags.scenario ?? (namesAddresses(flags) ? undefined : file.scenario),
    failOn: flags.failOn ?? file.failOn,
    baseline: flags.baseline ?? (file.baseline && fromFile(file.baseline)),
    schema: [...(file.schema ?? []).map(fromFile), ...(flags.schema ?? [])],
    variables: variables.length ? variables : undefined,
    isExcluded: await excluder(base, [
      [folder, file.exclude ?? []],
      [base, flags.exclude ?? []],
      ['.', flags.exclude ?? []],
    ]),
    readsNamedFiles: true,
  };
}

export function withRuleLevels<S extends Summary>(summary: S, { rules }: Settings): S {
  if (!Object.keys(rules).length) return summary;
  const findings = summary.findings.flatMap((finding) => {
    const severity = rules[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
  return { ...summary, findings: findings.sort(gravestFirst) };
}
