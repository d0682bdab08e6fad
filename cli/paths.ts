import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** The way from one place on disk to another, as a project names it. */
export const portablePath = (from: string, to: string): string => relative(from, to).split(sep).join('/') || '.';

/** The nearest folder at or above `path` that holds `.git`. */
export function repositoryTop(path: string): string | undefined {
  const folder = resolve(path);
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryTop(dirname(folder));
}

/** Where a path leads, links followed, even if its end does not exist yet. */
export function realTarget(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realTarget(dirname(resolve(path))), basename(path));
}

export function isInside(base: string, file: string): boolean {
  const way = relative(realTarget(base), realTarget(resolve(base, file)));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The outermost of the repositories that hold some folders, links followed. */
export function repositoryOfAll(folders: readonly string[]): string | undefined {
  const tops = folders.flatMap((folder) => repositoryTop(realTarget(folder)) ?? []);
  return tops.sort((a, b) => a.length - b.length)[0];
}
