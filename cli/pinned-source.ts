import { spawnSync } from 'node:child_process';
import type { ModuleSource } from '../parser/index.js';

const EXACT_VERSION = /^\s*=?\s*v?\d[\w.+-]*\s*$/;
const COMMIT = /^[\da-f]{7,64}$/;

/**
 * Whether every download of a source is the same. Only the clone, in `gitFolder`, tells a tag from a branch. A tag
 * without a number, such as `latest`, is meant to move.
 */
export function isPinned({ source, version }: ModuleSource, gitFolder: string): boolean {
  if (version !== undefined) return EXACT_VERSION.test(version);
  const ref = new URLSearchParams(source.split('?')[1]).get('ref');
  if (!ref) return false;
  const args = [`--git-dir=${gitFolder}`, 'rev-parse', '--symbolic-full-name', '--verify', '--end-of-options', ref];
  const { status, stdout } = spawnSync('git', args, { encoding: 'utf8' });
  if (status !== 0) return false;
  return stdout.trim() ? /^refs\/tags\/.*\d/.test(stdout) : COMMIT.test(ref);
}
