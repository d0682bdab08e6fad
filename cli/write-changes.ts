import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { changedPaths } from '../analysis/index.js';
import { decodeText, InputError, type Files } from '../parser/index.js';

/** Where a path leads, links followed, even if its end does not exist yet. */
function realTarget(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realTarget(dirname(resolve(path))), basename(path));
}

export function isInside(base: string, file: string): boolean {
  const way = relative(realpathSync(base), realTarget(join(base, file)));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function checkUnchanged(file: string, target: string, read: string | undefined): void {
  const now = existsSync(target) ? readFileSync(target) : undefined;
  if (read === undefined ? !now : now?.equals(Buffer.from(read))) return;
  const isReencoded = now && decodeText(now) === read;
  throw new InputError(
    `${file} ${isReencoded ? 'is not UTF-8, which Terraform needs. Save it as UTF-8' : 'has changed since it was read. Run the command again'}; nothing was written.`,
  );
}

/** Writes all the changed files or none: each is staged beside its target, and only then renamed over it. */
export function writeChanges(base: string, before: Files, after: Files): void {
  const changes = changedPaths(before, after).map((file) => {
    if (!isInside(base, file)) throw new InputError(`${file} is outside ${base}; nothing was written.`);
    const target = realTarget(join(base, file));
    return { file, target, staged: join(dirname(target), `.${basename(target)}.unknot-${process.pid}`) };
  });
  const undo: (() => void)[] = [];
  try {
    for (const { file, target, staged } of changes) {
      const created = mkdirSync(dirname(target), { recursive: true });
      undo.push(() => rmSync(created ?? staged, { recursive: true, force: true }));
      writeFileSync(staged, after.get(file) ?? '', { flag: 'wx' });
      if (existsSync(target)) chmodSync(staged, statSync(target).mode);
    }
    for (const { file, target } of changes) checkUnchanged(file, target, before.get(file));
    for (const { file, target, staged } of changes) {
      renameSync(staged, target);
      undo.push(() => (before.has(file) ? writeFileSync(target, before.get(file) ?? '') : rmSync(target)));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
}
