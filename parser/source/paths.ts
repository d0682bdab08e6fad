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

export function relativePath(from: string, to: string): string {
  return relative(`/${from}`, `/${to}`) || '.';
}
