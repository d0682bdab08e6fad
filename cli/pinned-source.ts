import { spawnSync } from 'node:child_process';
import type { ModuleSource } from '../parser/index.js';

const EXACT_VERSION = /^\s*=?\s*v?\d[\w.+-]*\s*$/;
const COMMIT = /^[\da-f]{7,64}$/;
const SERIES = /(^|[^\d.])\d+(\.\d+|\.x)?(\.x)?$/;

const refOf = (source: string): string | null => new URLSearchParams(source.split('?')[1]).get('ref');

/** A tag such as `v1` or `v1.2` is often moved to each new release of its series. */
export function namesSeries({ source }: ModuleSource): boolean {
  const ref = refOf(source) ?? '';
  return SERIES.test(ref) && !COMMIT.test(ref) && !/\d+\.\d+\.\d/.test(ref);
}

/**
 * Whether every download of a source is the same. Only the clone, in `gitFolder`, tells a tag from a branch. A tag
 * without a number, such as `latest`, is meant to move.
 */
export function isPinned({ source, version }: ModuleSource, gitFolder: string): boolean {
  if (version !== undefined) return EXACT_VERSION.test(version);
  const ref = refOf(source);
  if (!ref) return false;
  const args = [`--git-dir=${gitFolder}`, 'rev-parse', '--symbolic-full-name', '--verify', '--end-of-options', ref];
  const { status, stdout } = spawnSync('git', args, { encoding: 'utf8' });
  if (status !== 0) return false;
  return stdout.trim() ? /^refs\/tags\/.*\d/.test(stdout) : COMMIT.test(ref);
}
