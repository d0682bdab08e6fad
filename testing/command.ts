import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { BUILT_COMMAND } from '../scripts/serve-built.js';
import { filesOf } from './source.js';

/** A folder that holds the source until the test ends. */
export function folderWith(source) {
  const folder = mkdtempSync(join(tmpdir(), 'unknot-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of filesOf(source)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function unknot(args, { env, ...options } = {}) {
  return spawnSync(process.execPath, [resolve(BUILT_COMMAND), ...args], {
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, ...env },
    ...options,
  });
}
