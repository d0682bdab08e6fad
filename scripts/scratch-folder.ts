import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function withScratchFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'unknot-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function withCopyOf<T>(original: string, use: (copy: string) => T): T {
  return withScratchFolder((copy) => {
    cpSync(original, copy, { recursive: true, verbatimSymlinks: true });
    return use(copy);
  });
}
