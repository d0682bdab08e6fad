import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Files } from '../parser/index.js';

export type Terraform = (args: readonly string[], input?: string) => SpawnSyncReturns<string>;

/** Runs `use` with the `terraform` on PATH, in a scratch folder that holds the files. */
export function withTerraform<T>(files: Files, use: (terraform: Terraform, folder: string) => T): T {
  const cwd = mkdtempSync(join(tmpdir(), 'unknot-'));
  const terraform: Terraform = (args, input) => {
    const result = spawnSync('terraform', args, { cwd, input, encoding: 'utf8', maxBuffer: 1 << 28 });
    if (result.error) throw new Error(`This needs \`terraform\` on PATH: ${result.error.message}`);
    return result;
  };
  try {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    return use(terraform, cwd);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
