import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

/** The way from one place on disk to another, as a project names it. */
export const portablePath = (from: string, to: string): string => relative(from, to).split(sep).join('/') || '.';

/** The nearest folder at or above `path` that holds `.git`. */
export function repositoryTop(path: string): string | undefined {
  const folder = resolve(path);
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryTop(dirname(folder));
}
