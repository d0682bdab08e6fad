import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILT_COMMAND } from '../scripts/serve-built.js';

const REPORT_MEMORY = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** The least that any check must do: start Node with the command's own V8 flag, read the files and build the graph. */
const GRAPH_ONLY = `
  import { readdirSync, readFileSync } from 'node:fs';
  import { buildConfiguration } from '${pathToFileURL(resolve('dist/node/parser.js')).href}';
  const paths = readdirSync('.', { recursive: true }).filter((path) => path.endsWith('.tf'));
  buildConfiguration(new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])));`;

/** Milliseconds for a whole process. Exit code 1 is a verdict on the input only for `unknot check`. */
export function timeProcess(program: string, args: readonly string[], cwd = '.', worstStatus = 0): number {
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  if (status === null || status > worstStatus) throw error ?? new Error(`${program} failed: ${String(stderr)}`);
  return performance.now() - start;
}

export const timeCheck = (tree: string): number =>
  timeProcess(process.execPath, [BUILT_COMMAND, 'check', tree], '.', 1);

export const timeGraphOnly = (tree: string): number =>
  timeProcess(process.execPath, ['--no-turbo-inlining', '--input-type=module', '-e', GRAPH_ONLY], tree);

/** The peak resident memory of `unknot check`, in MB. */
export function memoryOfCheck(tree: string): number {
  const { stderr } = spawnSync(process.execPath, ['--import', REPORT_MEMORY, BUILT_COMMAND, 'check', tree], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  return Number(String(stderr)) / 1024;
}
