import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import type { Files } from '../parser/index.js';
import { withScratchFolder, writeFiles } from './scratch-folder.js';

export type Terraform = (args: readonly string[], input?: string) => SpawnSyncReturns<string>;

export function terraformIn(cwd: string, program = 'terraform'): Terraform {
  return (args, input) => {
    const result = spawnSync(program, args, { cwd, input, encoding: 'utf8', maxBuffer: 1 << 28 });
    if (result.error) throw new Error(`This needs \`${program}\` on PATH: ${result.error.message}`);
    return result;
  };
}

/** Returns why the root is not valid, if it is not. */
export function validationFault(terraform: Terraform): string | undefined {
  for (const args of [['init', '-backend=false', '-input=false'], ['validate']]) {
    const { status, stderr } = terraform([...args, '-no-color']);
    if (status !== 0) return `${args.join(' ')} failed:\n${stderr}`;
  }
  return undefined;
}

/** Runs `use` with the `terraform` on PATH, in a scratch folder that holds the files. */
export function withTerraform<T>(files: Files, use: (terraform: Terraform, folder: string) => T): T {
  return withScratchFolder((cwd) => {
    writeFiles(cwd, files);
    return use(terraformIn(cwd), cwd);
  });
}
