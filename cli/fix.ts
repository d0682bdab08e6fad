import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  analyseEdited,
  changedPaths,
  chosenFix,
  fixAll,
  fixErrors,
  reportedIn,
  toPatch,
  type Analysis,
  type Fix,
  type Fixing,
} from '../analysis/index.js';
import { InputError, isUtf8, type Files } from '../parser/index.js';
import { analyseInContext } from './open-path.js';
import { isInside } from './paths.js';
import { targetOf, type InputFlags, type Target } from './target.js';
import { penFor, printable } from './terminal.js';
import { errorsLeft, errorsLeftLines } from './text/errors-left.js';
import { fixingLines, OUTSIDE_PATH } from './text/fixing.js';
import { isMarkedReadOnly, withoutAliases, writeChanges } from './write-changes.js';

interface FixFlags extends InputFlags {
  readonly fix?: string;
  readonly write?: boolean;
  readonly unsafe?: boolean;
}

async function applyOne(analysis: Analysis, id: string): Promise<Fixing> {
  const chosen = chosenFix(analysis, id);
  if (!chosen)
    throw new InputError(`There is no fix \`${id}\` that applies here. \`unknot check\` lists those that do.`);
  if (!chosen.edits.length) return { steps: [], result: analysis };
  return { steps: [chosen], result: await analyseEdited(analysis, chosen.edits) };
}

/** A patch is UTF-8, so `git apply` would refuse it for a file in any other encoding. */
function printPatch({ base, kind }: Target, files: Files, edited: Files): void {
  const isOnDisk = kind !== 'copy';
  const after = isOnDisk ? withoutAliases(base, files, edited) : edited;
  process.stdout.write(toPatch(files, after));
  for (const file of isOnDisk ? changedPaths(files, after) : []) {
    const onDisk = join(base, file);
    if (existsSync(onDisk) && !isUtf8(readFileSync(onDisk), files.get(file) ?? ''))
      console.error(
        `${printable(file)} is not UTF-8, so the patch will not apply to it. Save it as UTF-8 first, which Terraform needs too.`,
      );
  }
}

function writtenLine({ base }: Target, file: string): string {
  const remark = isMarkedReadOnly(join(base, file)) ? ', which is marked read-only: this user may write any file' : '';
  return `Wrote ${printable(file)}${remark}`;
}

/** Once the fix is written it is no longer on offer, so its script could not be had again. */
function scriptOf({ migration }: Fix): [string, string][] {
  const { script, scriptFile } = migration ?? {};
  return script && scriptFile ? [[scriptFile, script]] : [];
}

function isInPath({ kind, base, file }: Target, files: Files, path: string): boolean {
  if (kind === 'folder') return isInside(base, path);
  return kind === 'file' ? path === file : files.has(path);
}

export async function fix(path: string, flags: FixFlags): Promise<void> {
  if (flags.write && path === '-') throw new InputError('--write needs a folder or a file, not standard input.');
  const target = await targetOf(path, flags);
  if (flags.write && target.kind === 'copy')
    throw new InputError('--write needs the files on disk. Leave it out to get a patch.');
  const analysis = await analyseInContext(target, flags);
  const { files } = analysis;

  const isAllowed = ({ edits }: Fix): boolean => edits.every(({ file }) => isInPath(target, files, file));
  const { unsafe } = flags;
  const fixing = await (flags.fix === undefined
    ? fixErrors(await fixAll(analysis, { isAllowed, unsafe }), { isAllowed, unsafe })
    : applyOne(analysis, flags.fix));
  const { steps, result } = fixing;
  if (!steps.every(isAllowed)) throw new InputError(`This fix ${OUTSIDE_PATH}`);
  const withScripts = new Map([...result.files, ...steps.flatMap(scriptOf)]);
  if (flags.write) writeChanges(target.base, files, withScripts);
  else printPatch(target, files, result.files);

  const written = flags.write ? changedPaths(files, withScripts).map((file) => writtenLine(target, file)) : [];
  const isAboutErrors = reportedIn(analysis).some(({ cause }) => cause !== 'cycle');
  const isAboutCycles = (flags.fix === undefined && !isAboutErrors) || analysis.cycles.length > 0;
  const left = flags.fix === undefined && isAboutErrors ? errorsLeft(analysis, result) : [];
  const pen = penFor(process.stderr);
  const lines = fixingLines(pen, fixing, written, { isAllowed, unsafe }, isAboutCycles);
  console.error([...lines, ...errorsLeftLines(pen, left)].join('\n').trim() || 'There is nothing to fix.');
  process.exitCode = left.length || result.cycles.some(({ certain }) => certain) ? 1 : 0;
}
