// An edit leaves the command as a patch or as written files.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { changedPaths, differingPaths, toPatch, type Fix } from '../analysis/index.js';
import { InputError, isUtf8, type Files } from '../parser/index.js';
import { isInside } from './paths.js';
import type { Target } from './target.js';
import { printable } from './terminal.js';
import { isMarkedReadOnly, withoutAliases, writeChanges } from './write-changes.js';

/** Before anything is read, since standard input may never end. */
export function checkWritablePath(path: string): void {
  if (path === '-') throw new InputError('--write needs a folder or a file, not standard input.');
}

export function checkWritableTarget({ kind }: Target): void {
  if (kind === 'copy') throw new InputError('--write needs the files on disk. Leave it out to get a patch.');
}

export function isInPath({ kind, base, file, request }: Target, files: Files, path: string): boolean {
  if (kind !== 'folder') return kind === 'file' ? path === file : files.has(path);
  return (request.folders ?? ['.']).some((folder) => isInside(resolve(base, folder), resolve(base, path)));
}

/** A patch is UTF-8, so `git apply` would refuse it for a file in any other encoding. */
export function patchFor({ base, kind }: Target, files: Files, edited: Files): string {
  const isOnDisk = kind !== 'copy';
  const after = isOnDisk ? withoutAliases(base, files, edited) : edited;
  for (const file of isOnDisk ? changedPaths(files, after) : []) {
    const onDisk = join(base, file);
    if (existsSync(onDisk) && !isUtf8(readFileSync(onDisk), files.get(file) ?? ''))
      console.error(
        `${printable(file)} is not UTF-8, so the patch will not apply to it. Save it as UTF-8 first, which Terraform needs too.`,
      );
  }
  return toPatch(files, after);
}

/** Once the fix is written it is no longer on offer, so its script could not be had again. */
function scriptOf({ migration }: Fix): [string, string][] {
  const { script, scriptFile } = migration ?? {};
  return script && scriptFile ? [[scriptFile, script]] : [];
}

function writtenLine({ base }: Target, file: string): string {
  if (!existsSync(join(base, file))) return `Deleted ${printable(file)}, which was left empty`;
  const remark = isMarkedReadOnly(join(base, file)) ? ', which is marked read-only: this user may write any file' : '';
  return `Wrote ${printable(file)}${remark}`;
}

/** Writes the edited files and the steps' scripts. Returns a line for each file. */
export function writeSteps(target: Target, files: Files, edited: Files, steps: readonly Fix[]): string[] {
  const after = new Map([...edited, ...steps.flatMap(scriptOf)]);
  writeChanges(target.base, files, after);
  return differingPaths(files, after).map((file) => writtenLine(target, file));
}
