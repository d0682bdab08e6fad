import { join, relative } from 'pathe';

/** The top folder is `.`. */
export function folderOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash);
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function joinPath(...parts: string[]): string {
  return join(...parts).replace(/(.)\/$/, '$1');
}

/** `to` may lead above the top folder. */
export function relativePath(from: string, to: string): string {
  const top = `/${'top/'.repeat(to.split('/').lastIndexOf('..') + 1)}`;
  return relative(top + from, top + to) || '.';
}

/** Whether `path` is `folder` or lies below it. */
export function isWithinFolder(path: string, folder: string): boolean {
  const prefix = folder === '.' ? '' : `${folder}/`;
  return `${path}/`.startsWith(prefix) && !`${path}/`.startsWith(`${prefix}../`);
}
