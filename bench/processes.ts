import { spawnSync } from 'node:child_process';
import { BUILT_COMMAND } from '../scripts/serve-built.js';
import { record } from './samples.js';

const REPORT_MEMORY = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function run(program: string, args: readonly string[], cwd: string, worstStatus: number): string {
  const { status, stderr, error } = spawnSync(program, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  if (status === null || status > worstStatus) throw error ?? new Error(`${program} failed: ${String(stderr)}`);
  return String(stderr);
}

function time(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Exit code 1 is a verdict on the input. */
const runNode = (args: readonly string[]): string => run(process.execPath, args, '.', 1);

/** Milliseconds for a whole process. */
export const timeRival = (program: string, args: readonly string[], cwd = '.', worstStatus = 0): number =>
  time(() => run(program, args, cwd, worstStatus));

export const timeUnknot = (args: readonly string[]): number => time(() => runNode([BUILT_COMMAND, ...args]));

/** Time and peak resident memory, each from a run of its own, since reporting the memory costs time. */
export function measureUnknot(name: string, args: readonly string[]): void {
  record(`${name}, ms`, timeUnknot(args));
  const lines = runNode(['--import', REPORT_MEMORY, BUILT_COMMAND, ...args])
    .trim()
    .split('\n');
  record(`${name}, MB`, Number(lines.at(-1)) / 1024);
}

/** For a command whose refusal would be quick, and would measure nothing. */
export const timeSuccess = (args: readonly string[]): number => timeRival(process.execPath, [BUILT_COMMAND, ...args]);
