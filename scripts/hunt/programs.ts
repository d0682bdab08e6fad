// Runs Terraform and Unknot without blocking, so that two seeds can go at once.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { BUILT_COMMAND } from '../serve-built.js';

export interface Finished {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

export function run(program: string, args: readonly string[], cwd: string, env = process.env): Promise<Finished> {
  return new Promise((done, fail) => {
    const child = execFile(program, args, { cwd, env, maxBuffer: 1 << 26 }, (error, stdout, stderr) => {
      const status = error ? error.code : 0;
      if (typeof status === 'number') done({ status, stdout, stderr });
      else fail(new Error(`${program} did not finish: ${error?.message}`));
    });
    child.stdin?.end();
  });
}

export const unknot = (args: readonly string[], cwd: string): Promise<Finished> =>
  run(process.execPath, [resolve(BUILT_COMMAND), ...args], cwd);

export interface Change {
  readonly address: string;
  readonly action: string;
}

export interface Output {
  readonly sensitive: boolean;
  readonly action?: string;
}

/** What a plan or an apply did. */
export interface Outcome {
  readonly error: string | undefined;
  readonly changes: readonly Change[];
  readonly outputs: Readonly<Record<string, Output>>;
}

/** A line of Terraform's machine-readable output. */
interface Message {
  readonly type: string;
  readonly change?: { readonly resource: { readonly addr: string }; readonly action: string };
  readonly outputs?: Record<string, Output>;
  readonly diagnostic?: { readonly severity: string; readonly summary: string; readonly detail: string };
}

export async function planOrApply(program: string, verb: 'plan' | 'apply', root: string): Promise<Outcome> {
  const approval = verb === 'apply' ? ['-auto-approve'] : [];
  const { status, stdout, stderr } = await run(program, [verb, '-json', '-input=false', ...approval], root);
  const lines = stdout.split('\n').filter((line) => line.startsWith('{'));
  const messages = lines.map((line) => JSON.parse(line) as Message);
  const diagnostic = messages.find((message) => message.diagnostic?.severity === 'error')?.diagnostic;
  const error = diagnostic ? [diagnostic.summary, diagnostic.detail].filter(Boolean).join(': ') : stderr;
  return {
    error: status === 0 ? undefined : error.replace(/\s+/g, ' '),
    changes: messages.flatMap(({ type, change }) =>
      type === 'planned_change' && change ? [{ address: change.resource.addr, action: change.action }] : [],
    ),
    outputs: messages.findLast(({ type }) => type === 'outputs')?.outputs ?? {},
  };
}

/** Returns why it failed, if it did. */
export async function initialise(program: string, root: string): Promise<string | undefined> {
  const { status, stderr } = await run(program, ['init', '-input=false', '-no-color'], root);
  return status === 0 ? undefined : `init failed: ${stderr.replace(/\s+/g, ' ')}`;
}
