import { isAbsolute, relative, resolve } from 'pathe';
import { joinPath } from '../../parser/index.js';

/** Where a workspace lies on disk. Terragrunt's functions work with absolute paths, and with the names of folders. */
export interface DiskPlace {
  readonly folder: string;
  readonly repository: string;
  /** Whether no repository was seen, so that its top is only taken to be the folder that was opened. */
  readonly isRepositoryAssumed?: boolean;
}

/** A variable of the environment that Terragrunt would run in. */
export type ProcessEnvironment = (name: string) => string | undefined;

/** For files that were opened in a browser. */
export const NOWHERE: DiskPlace = { folder: '/workspace', repository: '/workspace', isRepositoryAssumed: true };

export const absolutePath = ({ folder }: DiskPlace, path: string): string => resolve(folder, path);

/** The workspace's name for a path that is written in, and so relative to, the folder `from`. */
export function pathInWorkspace({ folder }: DiskPlace, from: string, written: string): string {
  return relative(folder, isAbsolute(written) ? written : resolve(folder, from, written)) || '.';
}

/** The way between two folders, of which either may lie above the workspace. */
export function pathBetween(disk: DiskPlace, from: string, to: string): string {
  return relative(absolutePath(disk, from), absolutePath(disk, to)) || '.';
}

/** Where a path within the folder `from` lies in a copy at `to`. */
export function movedPath(path: string, from: string, to: string): string {
  return joinPath(to, from === '.' ? path : path.slice(from.length));
}

/** Each folder above `start`, nearest first. */
export function foldersAbove(disk: DiskPlace, start: string): string[] {
  const parts = absolutePath(disk, start).split('/');
  return parts.slice(1).map((_, i) => pathInWorkspace(disk, '.', `${parts.slice(0, -1 - i).join('/')}/`));
}
