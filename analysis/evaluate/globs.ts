import picomatch from 'picomatch/posix';
import { relativePath } from '../../parser/index.js';

/** The paths that `fileset(folder, pattern)` finds, relative to the folder. */
export function matchingPaths(paths: Iterable<string>, folder: string, pattern: string): string[] {
  const matches = picomatch(pattern, { dot: true, noextglob: true, nonegate: true });
  return [...paths].map((path) => relativePath(folder, path)).filter((path) => matches(path));
}
